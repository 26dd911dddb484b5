// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/countertext.h"

#include "model/text/format.h"

#include <QStringList>

using namespace Qt::StringLiterals;

namespace nnscope {

QString counterName(const Counter& counter)
{
    const QString name = counter.name.isEmpty() ? u"Counter %1"_s.arg(counter.uid) : printable(counter.name);
    return counter.core ? name + u" (core %1)"_s.arg(*counter.core) : name;
}

QString counterUnits(const Counter& counter)
{
    return (printable(counter.units) + (counter.isDelta ? u" per sample"_s : QString())).trimmed();
}

QString counterFigure(const Counter& counter, double raw)
{
    const double value = raw * counter.multiplier;
    if (counter.scaleStep > 1)
        return formatFigure(value);
    const bool isWhole = std::abs(value) < 1e15 && value == std::round(value);
    return isWhole ? formatCount(static_cast<std::int64_t>(value)) : QString::number(value, 'g', 6);
}

QString describeCounter(const Counter& counter, std::optional<Nanos> time, Nanos origin)
{
    QStringList lines{counterName(counter)};
    const std::size_t hole = firstPositionAfter(
        counter.holes.size(), [&](std::size_t position) { return counter.holes[position].end < time; });
    if (time && hole < counter.holes.size() && counter.holes[hole].contains(*time)) {
        lines << u"Not known here"_s;
    } else if (time && !counter.samples.empty()) {
        const std::size_t position = counter.looksBack()
            ? std::min(counter.firstSampleFrom(*time), counter.samples.size() - 1)
            : std::max<std::size_t>(counter.firstSampleFrom(*time + 1), 1) - 1;
        const CounterSample& sample = counter.samples[position];
        QString line = (counterFigure(counter, sample.value) + u' ' + printable(counter.units)).trimmed();
        if (counter.looksBack() && position > 0)
            line += u" in the %1 up to "_s.arg(formatDuration(sample.time - counter.samples[position - 1].time));
        else
            line += u" at "_s;
        lines << line + formatInstant(sample.time - origin);
    }
    if (!counter.description.isEmpty())
        lines << printable(counter.description);
    if (counter.isDelta)
        lines << u"Total: "_s + counterFigure(counter, static_cast<double>(counter.rawTotal));
    if (!counter.units.isEmpty())
        lines << u"Units: "_s + printable(counter.units);
    if (!counter.device.isEmpty())
        lines << u"Device: "_s + printable(counter.device);
    if (!counter.counterSet.isEmpty())
        lines << u"Counter set: "_s + printable(counter.counterSet);
    return lines.join(u'\n');
}

} // namespace nnscope
