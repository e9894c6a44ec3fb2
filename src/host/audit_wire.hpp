#pragma once

#include "gate/audit/log.hpp"

namespace vitrine::host::wire {

// web/host/api/audit.ts describes the shape.
json::Raw audit_entry(const gate::audit::Entry& entry);

}  // namespace vitrine::host::wire
