// SPDX-License-Identifier: GPL-3.0-or-later
#include "devicereading.h"

#include "files.h"

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include <unistd.h>

namespace nnscope::relay {
namespace {

std::optional<std::int64_t> nanosecondsOn(clockid_t clock)
{
    timespec time{};
    if (clock_gettime(clock, &time) != 0)
        return std::nullopt;
    return std::int64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

std::map<int, DeviceReading::Ticks> readCores()
{
    std::map<int, DeviceReading::Ticks> cores;
    const std::string text = contentOf("/proc/stat");
    for (std::size_t at = 0; (at = text.find("\ncpu", at)) != std::string::npos; ++at) {
        char* next = nullptr;
        DeviceReading::Ticks& ticks = cores[static_cast<int>(std::strtol(&text[at + 4], &next, 10))];
        // User, nice, system, idle, iowait, irq, softirq and steal. The guests' fields repeat the first two.
        for (int field = 0; field < 8; ++field)
            (field == 3 || field == 4 ? ticks.idle : ticks.busy) += std::strtoll(next, &next, 10);
    }
    return cores;
}

DeviceReading::Process readProcess(pid_t id)
{
    DeviceReading::Process process;
    // The process's own clock counts nanoseconds, where /proc counts hundredths of a second.
    if (clockid_t clock{}; clock_getcpuclockid(id, &clock) == 0)
        process.cpuNanoseconds = nanosecondsOn(clock);
    const std::string status = contentOf("/proc/" + std::to_string(id) + "/status");
    for (const auto& [quantity, key] : {std::pair<Quantity, std::string_view>{Quantity::ResidentMemory, "\nVmRSS:"},
                                        {Quantity::PeakMemory, "\nVmHWM:"},
                                        {Quantity::Threads, "\nThreads:"}}) {
        if (const std::size_t at = status.find(key); at != std::string::npos)
            process.levels.push_back({quantity, std::strtoll(&status[at + key.size()], nullptr, 10)});
    }
    return process;
}

std::vector<DeviceReading::Level> loadsBetween(const DeviceReading& before, const DeviceReading& now, pid_t id)
{
    std::vector<DeviceReading::Level> loads;
    std::int64_t all = 0;
    for (const auto& [core, ticks] : now.cores) {
        const auto earlier = before.cores.find(core);
        if (earlier == before.cores.end())
            continue;
        const std::int64_t busy = ticks.busy - earlier->second.busy;
        const std::int64_t idle = std::max<std::int64_t>(ticks.idle - earlier->second.idle, 0);
        if (busy < 0 || busy + idle == 0)
            continue;
        loads.push_back({Quantity::CoreLoad, busy * 1000 / (busy + idle), std::to_string(core)});
        all += loads.back().value;
    }

    const auto cpuIn = [id](const DeviceReading& reading) {
        const auto found = reading.processes.find(id);
        return found == reading.processes.end() ? std::nullopt : found->second.cpuNanoseconds;
    };
    if (!cpuIn(before) || !cpuIn(now) || now.monotonic <= before.monotonic)
        return loads;
    const std::int64_t own = (*cpuIn(now) - *cpuIn(before)) * 1000 / (now.monotonic - before.monotonic);
    if (!loads.empty())
        loads.push_back({Quantity::OtherLoad, std::max<std::int64_t>(all - own, 0)});
    loads.push_back({Quantity::ApplicationLoad, own});
    return loads;
}

/// Boards name the folder as they like, so this goes by the device's driver and compatible strings too.
bool isGpu(const std::string& devfreq)
{
    const std::string words = nameOf(devfreq) + '\n' + contentOf(devfreq + "/device/uevent");
    const auto has = [&](const char* word) { return words.find(word) != std::string::npos; };
    const auto names = {"gpu",     "mali",    "kgsl-3d",  "adreno",  "utgard", "midgard",
                        "bifrost", "valhall", "panfrost", "panthor", "=lima"};
    // Qualcomm's `gpubw` is a bus, and counts no hertz.
    return std::ranges::any_of(names, has) && nameOf(devfreq).find("bw") == std::string::npos;
}

} // namespace

DeviceReader::DeviceReader()
{
    const char* standIn = std::getenv("NNSCOPE_SYS");
    const std::string sys = standIn ? standIn : "/sys";

    for (const std::string& core : pathsLike(sys + "/devices/system/cpu/cpu[0-9]*"))
        m_sensors.push_back({Quantity::CoreFrequency, nameOf(core).substr(3), core + "/cpufreq/scaling_cur_freq"});

    for (const std::string& device : pathsLike(sys + "/class/devfreq/*")) {
        const std::string name = nameOf(device);
        if (isGpu(device))
            m_sensors.push_back({Quantity::GpuFrequency, name, device + "/cur_freq", 1000});
    }

    std::map<std::string, int> uses;
    for (const std::string& zone : pathsLike(sys + "/class/thermal/thermal_zone*")) {
        std::string type = contentOf(zone + "/type");
        type = type.substr(0, type.find('\n'));
        if (type.empty() || ++uses[type] > 1)
            type += (type.empty() ? "" : " ") + nameOf(zone);
        m_sensors.push_back({Quantity::Temperature, type, zone + "/temp"});
    }
}

DeviceReading DeviceReader::read(const std::vector<pid_t>& processes) const
{
    DeviceReading reading;
    reading.monotonic = nanosecondsOn(CLOCK_MONOTONIC).value_or(0);
    reading.monotonicRaw = nanosecondsOn(CLOCK_MONOTONIC_RAW).value_or(0);
    reading.cores = readCores();
    for (const pid_t id : processes) {
        // A process in a namespace that is hidden from ours has the id 0, which here would mean the relay.
        if (id > 0)
            reading.processes[id] = readProcess(id);
    }
    for (const Sensor& sensor : m_sensors) {
        // A sensor that is off answers with an error, with 0, or with a temperature far below it.
        if (const std::int64_t value = std::atoll(contentOf(sensor.path).c_str()) / sensor.divisor; value > 0)
            reading.levels.push_back({sensor.quantity, value, sensor.part});
    }
    return reading;
}

std::string samplePayload(const DeviceReading& now, const DeviceReading* before, pid_t process)
{
    std::string text = std::to_string(now.monotonic) + ' ' + std::to_string(now.monotonicRaw);
    const auto add = [&](const std::vector<DeviceReading::Level>& levels) {
        for (const DeviceReading::Level& level : levels) {
            text.append("\n").append(QuantityKeys[static_cast<std::size_t>(level.quantity)]);
            text.append(" ").append(std::to_string(level.value)).append(" ").append(level.part);
        }
    };
    if (before)
        add(loadsBetween(*before, now, process));
    if (const auto found = now.processes.find(process); found != now.processes.end())
        add(found->second.levels);
    add(now.levels);
    return text;
}

} // namespace nnscope::relay
