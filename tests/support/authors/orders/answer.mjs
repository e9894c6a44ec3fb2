export function answer({ item, quantity = 7 }) {
  const isError = quantity > 100;
  const text = isError
    ? "quantity: is more than we have"
    : `id,item,quantity\n9007199254740993,${item},${quantity}\n2,Washer,300\n3,Nut,40`;
  return { content: [{ type: "text", text }], isError };
}
