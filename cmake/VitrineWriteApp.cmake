# The script behind vitrine_add_apps(): writes FOLDER/NAME.html as FOLDER/NAME.cpp.
# A string literal compiles at once with any compiler, and a compiler cache sees it change.
file(READ "${FOLDER}/${NAME}.html" hex HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
file(WRITE "${FOLDER}/${NAME}.cpp" "#include <string_view>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace vitrine::detail {
bool embed_app(std::string_view name, std::string_view html);
static const char html[] = \"${bytes}\";
[[maybe_unused]] static const bool embedded = embed_app(\"${NAME}\", {html, sizeof html - 1});
}
")
