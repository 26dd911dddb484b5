// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/clockrate.h"

#include "model/base/error.h"

#include <QRegularExpression>

#include <atomic>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::atomic<double> clockRateOfProcess = 0;

} // namespace

double givenClockRate()
{
    return clockRateOfProcess;
}

void giveClockRate(double hertz)
{
    clockRateOfProcess = hertz;
}

double parseClockRate(const QString& text)
{
    // The lower bound catches a number of megahertz that lacks its unit.
    constexpr double Slowest = 10e3;
    constexpr double Fastest = 100e9;
    static const QRegularExpression form(uR"(^\s*([\d.]+(?:e\+?\d+)?)\s*([kmg]?)(?:hz)?\s*$)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    const qsizetype thousands = match.capturedLength(2) == 0 ? 0 : u"kmg"_s.indexOf(match.captured(2).toLower()) + 1;
    const double hertz = match.captured(1).toDouble() * std::pow(1000.0, thousands);
    if (hertz < Slowest || hertz > Fastest)
        throw Error(u"A clock rate is from 10kHz to 100GHz, such as 400MHz, and not '%1'."_s.arg(text));
    return hertz;
}

} // namespace nnscope
