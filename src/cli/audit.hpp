#pragma once

#include "cli/store_location.hpp"

// The `audit` commands. They may run beside a server, and throw store::StoreError.
namespace vitrine::cli {

// Prints the verdict, and returns whether the log is intact.
bool verify_audit(const StoreLocation& location, bool as_json);

// Prints every record as a line of JSON, oldest first.
void export_audit(const StoreLocation& location);

// Prints every view that is still kept, with its messages, in the same way.
void export_views(const StoreLocation& location);

}  // namespace vitrine::cli
