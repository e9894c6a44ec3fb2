#pragma once

namespace vitrine::gate {

// What a tool does to the system behind it, which decides who must approve a call.
enum class Effect { read, write, destructive };

}  // namespace vitrine::gate
