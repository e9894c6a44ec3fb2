#include "author/bundle/sources.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <map>

#include "apps/template.hpp"
#include "base/crypto.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "net/url.hpp"

namespace vitrine::author {
namespace {

namespace fs = std::filesystem;

// Empty for what is no image, font, sound, video or subtitle.
std::string_view media_type(const fs::path& file) {
  static const std::map<std::string, std::string_view> types = {
      {".apng", "image/apng"},
      {".avif", "image/avif"},
      {".bmp", "image/bmp"},
      {".cur", "image/x-icon"},
      {".gif", "image/gif"},
      {".ico", "image/x-icon"},
      {".jpeg", "image/jpeg"},
      {".jpg", "image/jpeg"},
      {".jfif", "image/jpeg"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".webp", "image/webp"},
      {".otf", "font/otf"},
      {".ttf", "font/ttf"},
      {".woff", "font/woff"},
      {".woff2", "font/woff2"},
      {".eot", "application/vnd.ms-fontobject"},
      {".flac", "audio/flac"},
      {".m4a", "audio/mp4"},
      {".mp3", "audio/mpeg"},
      {".ogg", "audio/ogg"},
      {".opus", "audio/ogg"},
      {".wav", "audio/wav"},
      {".mp4", "video/mp4"},
      {".webm", "video/webm"},
      {".vtt", "text/vtt"}};
  const auto found = types.find(base::lowercase(file.extension().string()));
  return found == types.end() ? "" : found->second;
}

}  // namespace

void require_fit(std::size_t bytes, const fs::path& with) {
  if (bytes <= limits::template_bytes.get()) return;
  throw std::runtime_error(fmt::format(
      "With {}, the app passes the limit of {} MB. Serve large files from a declared domain.",
      with.string(), limits::template_bytes.get() >> 20));
}

std::optional<std::string> Sources::read(const fs::path& file, const std::string& place) {
  std::error_code failure;
  const std::size_t size = fs::file_size(file, failure);
  if (!failure) {
    require_fit(bytes_ += size, file);
    std::string bytes(size, '\0');
    if (std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
      files.insert(file);
      return bytes;
    }
    failure.assign(errno, std::generic_category());
  }
  findings.error("missing-file", place,
                 fmt::format("Cannot read {}: {}.", file.string(), failure.message()),
                 "Correct the path, and mind its case, or put the file there.");
  return std::nullopt;
}

std::optional<SourceFile> Sources::text(const fs::path& file, const std::string& place) {
  auto bytes = read(file, place);
  if (!bytes) return std::nullopt;
  if (bytes->starts_with("\xEF\xBB\xBF")) bytes->erase(0, 3);
  const std::string valid = base::valid_utf8(*bytes);
  if (valid == *bytes && !bytes->starts_with('\0') && bytes->find('\0') != 1) {
    return SourceFile{file, std::move(*bytes)};
  }
  const auto bad = valid == *bytes ? bytes->begin() : std::ranges::mismatch(*bytes, valid).in1;
  findings.error("encoding", Place{file.string(), 1, {bytes->begin(), bad}}.text(),
                 "The file is not UTF-8, and an app travels as UTF-8 text.", "Save it as UTF-8.");
  return std::nullopt;
}

std::optional<SourceFile> Sources::text(const Reference& reference, Use use) {
  const auto file = locate(reference, use);
  return file ? text(*file, reference.place.text()) : std::nullopt;
}

std::optional<std::string> Sources::data_url(const Reference& reference) {
  const auto file = locate(reference, Use::media);
  if (!file) return std::nullopt;
  const std::string_view type = media_type(*file);
  if (type.empty()) {
    findings.error("unknown-type", reference.place.text(),
                   cited(reference.url) + " is not named as an image, font, sound or video is.",
                   "Give it its usual extension, such as .png, .svg or .woff2.");
    return std::nullopt;
  }
  const auto bytes = read(*file, reference.place.text());
  if (!bytes) return std::nullopt;
  const std::size_t hash = reference.url.find('#');
  const std::string_view fragment = reference.url.substr(std::min(hash, reference.url.size()));
  const bool keeps_fragment = fragment.find_first_of("\"'\\<> \n") == std::string_view::npos;
  return fmt::format("data:{};base64,{}{}", type, base::to_base64(*bytes),
                     keeps_fragment ? fragment : "");
}

std::optional<fs::path> Sources::locate(const Reference& reference, Use use) {
  const std::string_view url = base::trim(reference.url);
  if (reach_of(url) == Reach::remote) leave(reference, use);
  if (reach_of(url) != Reach::local) return std::nullopt;

  std::string path(url.substr(0, url.find_first_of("?#")));
  std::ranges::replace(path, '\\', '/');  // As a browser does.
  if (const std::size_t colon = path.find(':'); colon < path.find('/')) {
    findings.error("missing-file", reference.place.text(),
                   cited(url) + " is neither a relative path nor a web address.",
                   "Put the file beside the page, and name it by a relative path.");
    return std::nullopt;
  }
  const fs::path decoded = net::percent_decode(path);
  return ((decoded.is_absolute() ? root_ : reference.folder) / decoded.relative_path())
      .lexically_normal();
}

void Sources::leave(const Reference& reference, Use use) {
  const std::string url = cited(reference.url);
  const std::string place = reference.place.text();
  if (use == Use::sprite) {
    findings.error("not-inlined", place, "A <use> cannot take its shape from " + url + ".",
                   "Paste the SVG into the page, and refer to it as \"#id\".");
  } else if (use == Use::plugin) {
    findings.error("not-inlined", place, "Hosts block <object> and <embed>, as for " + url + ".",
                   "Use <img> or <video>, or an <iframe> of a declared domain.");
  } else if (reach_of(reference.url) == Reach::remote) {
    const bool could_be_inlined = csp_key(use) == "resourceDomains";
    findings.warning(
        "remote-url", place, url + " stays outside, and a host blocks what is not declared.",
        fmt::format("Add \"{}\" to _meta.ui.csp.{} on the resource{}.", origin_of(reference.url),
                    csp_key(use), could_be_inlined ? ", or save the file beside the page" : ""));
  } else {
    findings.error("not-inlined", place, "A frame cannot load the local page " + url + ".",
                   "Move its content into this page.");
  }
}

}  // namespace vitrine::author
