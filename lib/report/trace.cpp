// Collects events, and appends them to the file in batches. The format lets the array stay open, so any number of
// processes can add to one file.
#include "lib/report/trace.h"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <vector>

#include "lib/report/append_file.h"
#include "lib/support/fork.h"
#include "lib/support/settings.h"

namespace weft::trace {
namespace {

constexpr std::size_t kBatchBytes = 1 << 18;

/// Above any id that Linux gives a thread.
constexpr int kFirstQueueTrack = 1 << 23;

class Timeline {
 public:
  void add(const char* category, std::string_view name, std::uint64_t begin, std::uint64_t end, const void* queue) {
    const int track = queue ? queue_track(queue, begin, end) : thread_track();
    fmt::format_to(std::back_inserter(text_),
                   R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{}.{:03},"dur":{}.{:03}}},)"
                   "\n",
                   category, quoted(name), process_, track, begin / 1000, begin % 1000, (end - begin) / 1000,
                   (end - begin) % 1000);
    if (text_.size() >= kBatchBytes) flush();
  }

  void flush() {
    if (!text_.empty()) append_to_file(settings().trace, text_);
    text_.clear();
  }

  const std::uint32_t generation = fork_generation();

 private:
  /// Slices of one track must not overlap, so an out-of-order queue may have several.
  struct Lane {
    int track;
    std::uint64_t busy_until;
  };

  struct Queue {
    std::size_t number = 0;
    std::vector<Lane> lanes;
  };

  const std::string& quoted(std::string_view name) {
    auto found = quoted_.find(name);
    if (found == quoted_.end()) {
      found = quoted_.emplace(name, nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
                  .first;
    }
    return found->second;
  }

  void name_track(int track, std::string_view name) {
    text_ += fmt::format(R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":{}}}}},)"
                         "\n",
                         process_, track, quoted(name));
  }

  int thread_track() {
    thread_local std::pair<const Timeline*, int> known;
    if (known.first != this) {
      known = {this, gettid()};
      std::array<char, 16> name{};
      pthread_getname_np(pthread_self(), name.data(), name.size());
      name_track(known.second, name.data());
    }
    return known.second;
  }

  int queue_track(const void* key, std::uint64_t begin, std::uint64_t end) {
    Queue& queue = queues_.try_emplace(key, Queue{.number = queues_.size() + 1}).first->second;
    auto lane = std::ranges::find_if(queue.lanes, [&](const Lane& other) { return other.busy_until <= begin; });
    if (lane == queue.lanes.end()) {
      lane = queue.lanes.insert(lane, {.track = next_queue_track_++});
      name_track(lane->track, fmt::format("queue {}", queue.number));
    }
    lane->busy_until = end;
    return lane->track;
  }

  const pid_t process_ = getpid();
  std::string text_;
  std::map<std::string, std::string, std::less<>> quoted_;
  std::map<const void*, Queue> queues_;
  int next_queue_track_ = kFirstQueueTrack;
};

constinit std::mutex mutex;
constinit Timeline* timeline = nullptr;

/// The child of a fork starts a timeline of its own. None is ever destroyed, because exit handlers may still call Weft.
void with_timeline(const auto& action) noexcept {
  try {
    const ForkDelay delay;
    const std::scoped_lock lock(mutex);
    if (!timeline || timeline->generation != fork_generation()) timeline = new Timeline;
    action(*timeline);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): without memory, the event is lost.
  }
}

[[gnu::destructor]] void finish() {
  if (enabled) with_timeline([](Timeline& current) { current.flush(); });
}

}  // namespace

void start() {
  const std::string& path = settings().trace;
  if (path.empty()) return;
  enabled = true;
  if (struct stat status{}; stat(path.c_str(), &status) != 0 || status.st_size == 0) append_to_file(path, "[\n");
}

void add(const char* category, std::string_view name, std::uint64_t begin, std::uint64_t end,
         const void* queue) noexcept {
  with_timeline([&](Timeline& current) { current.add(category, name, begin, end, queue); });
}

}  // namespace weft::trace
