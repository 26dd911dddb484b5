// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/devicesample.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace nnscope::relay {

/// What /proc and /sys said at one moment. Whatever could not be read is absent.
struct DeviceReading {
    struct Level {
        Quantity quantity;
        std::int64_t value = 0;
        std::string part{};
    };
    struct Ticks {
        std::int64_t busy = 0;
        std::int64_t idle = 0;
    };
    struct Process {
        std::optional<std::int64_t> cpuNanoseconds;
        std::vector<Level> levels;
    };

    std::int64_t monotonic = 0;
    std::int64_t monotonicRaw = 0;
    std::map<int, Ticks> cores;
    std::vector<Level> levels;
    std::map<pid_t, Process> processes;
};

/// Finds a device's sensors once, and then reads them. A sensor can take milliseconds to answer.
class DeviceReader {
public:
    DeviceReader();

    DeviceReading read(const std::vector<pid_t>& processes) const;

private:
    struct Sensor {
        Quantity quantity;
        std::string part;
        std::string path;
        std::int64_t divisor = 1;
    };

    std::vector<Sensor> m_sensors;
};

/// The payload of a Sample frame for one application. Loads need the reading that it got `before`.
std::string samplePayload(const DeviceReading& now, const DeviceReading* before, pid_t process);

} // namespace nnscope::relay
