#pragma once

#include "views/view_rows.hpp"

// Frames that a page loads before it has a card for them, so that a result need not wait for one. A
// spare frame has no authority. It gets that only by becoming a view's.
namespace vitrine::views::spare_frames {

// The sign-in's oldest make room.
void add(store::Sql& sql, const std::string& sign_in, const Frame& frame);
std::optional<Frame> find(store::Sql& sql, const std::string& id);
// Whether the sign-in had that frame, with just that host and those headers. It is then spare no
// more.
bool take(store::Sql& sql, const std::string& sign_in, const Frame& frame);

}  // namespace vitrine::views::spare_frames
