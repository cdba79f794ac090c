// The table of drivers.
#include <algorithm>
#include <array>
#include <string_view>

#include "devices/pthread/pthread.h"
#include "devices/serial/serial.h"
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

}  // namespace

std::vector<std::unique_ptr<Device>> open_devices() {
  std::vector<std::unique_ptr<Device>> devices;
  for (const std::string& name : settings().devices) {
    if (const auto* driver = std::ranges::find(kDrivers, name, &Driver::name); driver != kDrivers.end()) {
      devices.push_back(driver->open());
    } else {
      log(LogLevel::kErrors, "WEFT_DEVICES names '{}', which is no driver", name);
    }
  }
  return devices;
}

}  // namespace weft::driver
