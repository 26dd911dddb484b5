// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/devicetracks.h"

#include "model/text/format.h"

namespace nnscope {
namespace {

struct QuantityLook {
    const char16_t* group;
    const char16_t* name;
    const char16_t* units;
    std::uint32_t rawPerUnit;
    std::uint32_t scaleStep;
    bool isMean;
    const char16_t* description;
};

/// By relay::Quantity.
constexpr std::array<QuantityLook, relay::QuantityKeys.size()> QuantityLooks{{
    {u"Application", u"Application CPU", u"cores", 1000, 100, true,
     u"The CPU time of all the application's threads, as the number of cores that it keeps busy."},
    {u"Application", u"Resident memory", u"MiB", 1024, 1024, false, u"Of the application."},
    {u"Application", u"Peak memory", u"MiB", 1024, 1024, false, u""},
    {u"Application", u"Threads", u"threads", 1, 1, false, u"Of the application."},
    {u"Processor", u"Other processes", u"cores", 1000, 1000, true,
     u"The load of all cores, less the application's. The relay counts here, and so does nnscope on the same machine."},
    {u"Processor", u"Core %1 load", u"%", 10, 1000, true, u"The part of the time that the core was not idle."},
    {u"Frequency", u"Core %1 frequency", u"MHz", 1000, 1000, false, u""},
    {u"Frequency", u"GPU frequency (%1)", u"MHz", 1000, 1000, false, u""},
    {u"Temperature", u"%1 temperature", u"°C", 1000, 10'000, false, u""},
}};

} // namespace

std::optional<DeviceTrack> deviceTrackFor(const QString& quantityKey, const QString& part)
{
    const auto key = std::ranges::find(relay::QuantityKeys, quantityKey.toStdString());
    if (key == relay::QuantityKeys.end())
        return std::nullopt;
    const auto position = static_cast<std::size_t>(key - relay::QuantityKeys.begin());
    const QuantityLook& look = QuantityLooks[position];
    return DeviceTrack{static_cast<relay::Quantity>(position),
                       printable(part),
                       {.name = QString::fromUtf16(look.name).replace(QLatin1StringView("%1"), printable(part)),
                        .category = QString::fromUtf16(look.group),
                        .description = QString::fromUtf16(look.description),
                        .units = QString::fromUtf16(look.units),
                        .multiplier = 1.0 / look.rawPerUnit,
                        .isDelta = false,
                        .isMean = look.isMean,
                        .isStep = true,
                        .scaleStep = look.scaleStep}};
}

} // namespace nnscope
