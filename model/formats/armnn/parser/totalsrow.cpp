// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/totalsrow.h"

#include "model/formats/scanning.h"

#include <algorithm>
#include <cmath>

namespace nnscope::armnn {

std::optional<EventTotals> parseTotalsRow(std::string_view line)
{
    std::array<double, 5> figures{};
    bool hasComma = false;
    bool isCommaDecimal = false;
    for (auto figure = figures.rbegin(); figure != figures.rend(); ++figure) {
        const std::size_t begin = line.find_last_of(" \t") + 1;
        std::string word(line.substr(begin));
        if (const std::size_t comma = word.find(','); comma != std::string::npos) {
            hasComma = true;
            isCommaDecimal |= word.size() - comma != 4;
            word[comma] = '.';
        }
        std::string_view rest = word;
        *figure = takeNumber(rest).value_or(-1);
        if (!rest.empty() || !(*figure >= 0 && *figure < 1e14))
            return std::nullopt;
        line = withoutTrailingBlanks(line.substr(0, begin));
    }
    // `1,106` may be either 1.106 or 1106. Figures have six digits, and are in microseconds whatever the heading says.
    const auto [mean, min, max, total, count] = figures;
    if ((hasComma && !isCommaDecimal) || line.empty() || count < 1 || min > max
        || std::abs(mean * count - total) > total * 1e-3)
        return std::nullopt;
    return EventTotals{std::string(withoutLeadingBlanks(line)), std::llround(count), toNanoseconds(total, 1e3),
                       toNanoseconds(min, 1e3), toNanoseconds(max, 1e3)};
}

} // namespace nnscope::armnn
