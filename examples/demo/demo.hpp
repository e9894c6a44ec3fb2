#pragma once

namespace demo {

// Serves the demo company and returns the exit status. It takes `--data DIR`, where it keeps
// demo.db, and the flags of vitrine::run. argv[0] is the program's name, as for main().
int run(int argc, char** argv);

}  // namespace demo
