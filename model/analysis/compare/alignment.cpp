// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/alignment.h"

#include <algorithm>
#include <cstdint>

namespace nnscope {

PositionPairs alignSequences(std::size_t firstSize, std::size_t secondSize,
                             const std::function<float(std::size_t, std::size_t)>& score, const std::stop_token& stop)
{
    if (firstSize == 0 || secondSize == 0)
        return {};
    enum class Step : std::uint8_t { SkipFirst, SkipSecond, Pair };
    constexpr std::size_t Cells = 8'000'000;
    const std::size_t reach = std::max<std::size_t>(Cells / firstSize / 2, 32);
    const auto bandBegin = [&](std::size_t row) { return std::max(row * secondSize / firstSize, reach) - reach; };
    const auto bandEnd = [&](std::size_t row) {
        return std::min((row + 1) * secondSize / firstSize + reach, secondSize);
    };

    // best[n] is the score of the rows so far against the first n columns.
    std::vector<double> best(secondSize + 1);
    std::vector<std::vector<Step>> steps(firstSize);
    for (std::size_t row = 0; row < firstSize; ++row) {
        if (stop.stop_requested())
            return {};
        const std::size_t begin = bandBegin(row);
        const std::size_t end = bandEnd(row);
        const std::size_t reached = row == 0 ? 0 : bandEnd(row - 1);
        for (std::size_t column = reached; column < end; ++column)
            best[column + 1] = best[reached];
        double diagonal = best[begin];
        for (std::size_t column = begin; column < end; ++column) {
            const double above = best[column + 1];
            const double skipped = std::max(above, best[column]);
            const double gain = score(row, column);
            const bool pairs = gain > 0 && diagonal + gain > skipped;
            steps[row].push_back(pairs ? Step::Pair : above >= best[column] ? Step::SkipFirst : Step::SkipSecond);
            best[column + 1] = pairs ? diagonal + gain : skipped;
            diagonal = above;
        }
    }

    PositionPairs pairs;
    for (std::size_t row = firstSize, column = secondSize; row > 0 && column > 0;) {
        column = std::min(column, bandEnd(row - 1));
        const std::size_t begin = bandBegin(row - 1);
        const Step step = column > begin ? steps[row - 1][column - 1 - begin] : Step::SkipFirst;
        if (step != Step::SkipSecond)
            --row;
        if (step != Step::SkipFirst)
            --column;
        if (step == Step::Pair)
            pairs.emplace_back(row, column);
    }
    std::ranges::reverse(pairs);
    return pairs;
}

PositionPairs longestRisingRun(const PositionPairs& pairs)
{
    std::vector<std::size_t> tails;
    std::vector<std::size_t> previous(pairs.size());
    for (std::size_t item = 0; item < pairs.size(); ++item) {
        const auto place = std::ranges::lower_bound(tails, pairs[item].second, {},
                                                    [&](std::size_t tail) { return pairs[tail].second; });
        if (place != tails.begin())
            previous[item] = *(place - 1);
        if (place == tails.end())
            tails.push_back(item);
        else
            *place = item;
    }
    PositionPairs run(tails.size());
    std::size_t item = tails.empty() ? 0 : tails.back();
    for (std::size_t position = run.size(); position-- > 0; item = previous[item])
        run[position] = pairs[item];
    return run;
}

} // namespace nnscope
