// Lets a component import its style sheet, which esbuild bundles.
declare module "*.css";
