// Words each kind of finding.
#include "devices/check/reporter.h"

#include <fmt/format.h>

namespace weft::check {
namespace {

using compiler::Site;

const char* action_of(const Site& site) {
  switch (site.kind) {
    case Site::Kind::kRead: return site.is_atomic ? "atomic read" : "read";
    case Site::Kind::kWrite: return site.is_atomic ? "atomic write" : "write";
    case Site::Kind::kUpdate: return "atomic update";
    case Site::Kind::kBarrier: return "barrier reached";
    case Site::Kind::kExit: break;
  }
  return "end of the kernel reached";
}

constexpr std::array kSpaceNames = {"private", "global", "constant", "local"};

}  // namespace

/// A kernel may go wrong millions of times, so a repeat is only counted.
template <typename Describe>
void Reporter::add(const Key& key, const Describe& describe) {
  const std::scoped_lock lock(mutex_);
  std::atomic<std::uint64_t>*& count = counts_[key];
  if (count) {
    count->fetch_add(1, std::memory_order_relaxed);
    return;
  }
  Finding finding = describe();
  finding.kind = std::get<0>(key);
  finding.kernel = kernel_.name;
  count = &report(finding);
}

Witness Reporter::witness(std::uint32_t site, const WorkItem& item) const {
  const Site& place = checked_.sites[site];
  return {.action = action_of(place), .work_item = item, .file = place.file, .line = place.line, .text = place.text};
}

Witness Reporter::witness(const Stamp& stamp) const {
  WorkItem id{};
  std::uint64_t rest = stamp.item;
  for (std::size_t d = 0; d < id.size(); rest /= range_.group_size[d++]) {
    id[d] = range_.global_offset[d] + rest % range_.group_size[d];
  }
  for (std::size_t d = 0; d < id.size(); rest /= range_.group_count[d++]) {
    id[d] += rest % range_.group_count[d] * range_.group_size[d];
  }
  return witness(stamp.site, id);
}

std::string Reporter::name_of(std::uint32_t origin) const {
  return origin == compiler::kUnknownOrigin ? "" : checked_.origins[origin].name;
}

Finding Reporter::about(std::uint32_t site, const Bytes& bytes) const {
  std::string owner = "memory that a stored pointer leads to";
  if (bytes.origin != compiler::kUnknownOrigin) {
    owner = fmt::format("{} {} '{}'", kSpaceNames.at(static_cast<std::size_t>(checked_.origins[bytes.origin].space)),
                        bytes.origin < kernel_.arguments.size() ? "argument" : "variable", name_of(bytes.origin));
  }
  const auto offset = static_cast<std::int64_t>(bytes.offset);
  return {.message = fmt::format("{} of {} byte{} at offset {} of {}", action_of(checked_.sites[site]), bytes.size,
                                 bytes.size == 1 ? "" : "s", offset, owner),
          .subject = name_of(bytes.origin),
          .offset = offset,
          .size = bytes.size};
}

void Reporter::fault(std::uint32_t site, const WorkItem& item, const Bytes& bytes, std::uint64_t readable,
                     std::uint64_t writable) {
  const Site& place = checked_.sites[site];
  const auto tell = [&](const char* kind, const auto& reason) {
    add({kind, site, site, bytes.origin}, [&] {
      Finding finding = about(site, bytes);
      finding.message += fmt::format(fmt::runtime(reason), readable, place.alignment);
      finding.witnesses = {witness(site, item)};
      return finding;
    });
  };
  if (readable == 0) {
    tell("out-of-bounds", ", which is null");
  } else if (bytes.offset > readable || bytes.size > readable - bytes.offset) {
    tell("out-of-bounds", ", which has {0} bytes");
  } else if (place.kind != Site::Kind::kRead && writable == 0) {
    tell("read-only", ", which may only be read");
  } else {
    tell("misaligned", ", where a multiple of {1} is needed");
  }
}

void Reporter::pixel(std::uint32_t site, const WorkItem& item, std::uint32_t origin,
                     const std::array<std::int32_t, 3>& at, const WeftImage& image) {
  add({"out-of-bounds", site, site, origin}, [&] {
    return Finding{.message = fmt::format("{} of pixel ({}) of image '{}', which has {} x {} x {} pixels",
                                          action_of(checked_.sites[site]), fmt::join(at, ", "), name_of(origin),
                                          image.width, image.height, image.depth),
                   .subject = name_of(origin),
                   .witnesses = {witness(site, item)}};
  });
}

void Reporter::race(const Stamp& earlier, const Stamp& later, const Bytes& bytes) {
  add({"race", earlier.site, later.site, bytes.origin}, [&] {
    const std::uint64_t group_items = range_.group_size[0] * range_.group_size[1] * range_.group_size[2];
    const bool is_local = checked_.origins[bytes.origin].space == AddressSpace::kLocal;
    Finding finding = about(later.site, bytes);
    finding.message += earlier.item / group_items != later.item / group_items
                           ? ", which another work-group also accesses"
                           : fmt::format(", with no barrier(CLK_{}_MEM_FENCE) since another work-item's access",
                                         is_local ? "LOCAL" : "GLOBAL");
    finding.witnesses = {witness(later), witness(earlier)};
    return finding;
  });
}

void Reporter::uninitialized(const Stamp& read, const Bytes& bytes) {
  add({"uninitialized", read.site, read.site, bytes.origin}, [&] {
    Finding finding = about(read.site, bytes);
    finding.message += ", which this work-group has not written";
    finding.witnesses = {witness(read)};
    return finding;
  });
}

void Reporter::divergence(const Stamp& first, const Stamp& second) {
  add({"divergent-barrier", first.site, second.site, 0}, [&] {
    return Finding{.message = "the work-items of a group do not all reach the same barrier",
                   .witnesses = {witness(first), witness(second)}};
  });
}

}  // namespace weft::check
