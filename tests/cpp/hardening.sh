#!/usr/bin/env bash
# hardening.sh PROGRAM LIBRARY
# Reads in the built program what cmake/Compiler.cmake promises. LIBRARY is one of its modules.
set -euo pipefail
facts=$(LC_ALL=C readelf --wide --program-headers --dynamic --dyn-syms "$1")
status=0

require() {
  grep -qE "$2" <<<"$facts" && return
  echo "Missing: $1"
  status=1
}

require "position independence" 'FLAGS_1.* PIE'
require "read-only relocations" 'GNU_RELRO'
require "binding at the start" 'BIND_NOW'
require "a stack that cannot be executed" 'GNU_STACK.* RW +0'
require "the stack protector" '__stack_chk_fail'
require "fortified calls" '__[a-z]+_chk@'

# The linker drops this mark from a program unless the system's own start-up files have it too.
facts=$(LC_ALL=C readelf --notes "$2")
require "control-flow protection" 'IBT, SHSTK|BTI, PAC'
exit "$status"
