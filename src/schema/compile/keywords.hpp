#pragma once

#include "schema/compile/compiler.hpp"

namespace vitrine::schema {

// Fills a node from the schema at that place. Throws InvalidSchema.
void read_keywords(Compiler& compiler, const Location& schema, Node& node);

}  // namespace vitrine::schema
