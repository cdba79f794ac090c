// The table of drivers.
#include <algorithm>
#include <array>
#include <string_view>

#include "devices/check/check.h"
#include "devices/pthread/pthread.h"
#include "devices/serial/serial.h"
#include "devices/watch/debugging.h"
#include "devices/watch/explainer.h"
#include "devices/watch/recorder.h"
#include "lib/report/trace.h"
#include "lib/support/log.h"
#include "weft/driver.h"

namespace weft::driver {
namespace {

struct Driver {
  std::string_view name;
  std::unique_ptr<Device> (*open)();
};

constexpr auto kDrivers = std::to_array<Driver>({
    {"pthread", pthread::open_device},
    {"serial", serial::open_device},
});

std::unique_ptr<Device> watched_as_asked(std::unique_ptr<Device> device) {
  if (!settings().capture.empty()) return watch::watch_device(std::move(device), watch::record);
  if (settings().explain != Explain::kOff) return watch::watch_device(std::move(device), watch::explain);
  return device;
}

/// Null unless a setting replaces the drivers.
std::unique_ptr<Device> open_tool_device() {
  if (check::is_wanted()) return check::open_device();
  return settings().debug ? watch::for_debugging(serial::open_device()) : nullptr;
}

}  // namespace

std::vector<std::unique_ptr<Device>> open_devices() {
  trace::start();
  std::vector<std::unique_ptr<Device>> devices;
  if (auto device = open_tool_device()) {
    devices.push_back(std::move(device));
    return devices;
  }
  for (const std::string& name : settings().devices) {
    if (const auto* driver = std::ranges::find(kDrivers, name, &Driver::name); driver != kDrivers.end()) {
      devices.push_back(watched_as_asked(driver->open()));
    } else {
      log(LogLevel::kErrors, "WEFT_DEVICES names '{}', which is no driver", name);
    }
  }
  return devices;
}

}  // namespace weft::driver
