// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/pagesource.h"
#include "model/report/reporthtml.h"
#include "views/inspector/factsheet.h"
#include "views/page/pagefigure.h"

#include <variant>

/// The parts of a page. They may walk every execution, so they are not for the GUI thread.
namespace nnscope {

/// One without parts is left out.
struct PageSection {
    QString id;
    QString title;
    std::vector<std::variant<Html, PageFigure>> parts{};
};

struct BaselineParts {
    Html answer;
    PageSection details;
};

/// The few that get a card, charts and a graph: those with the most time, in the order of the trace.
std::vector<NetworkId> featuredNetworks(const Statistics& statistics);

/// The time per inference of each featured network.
Html networkCards(const Statistics& statistics);
PageSection findingsSection(const Statistics& statistics, const std::stop_token& stop);

/// Throws Error if either run has nothing to compare.
BaselineParts baselineParts(const PageSource& source, const std::stop_token& stop);

Html rankingAnswer(const Ranking& ranking);
std::vector<PageSection> rankingSections(const RankingPtr& ranking);

PageSection chartsSection(const StatisticsPtr& statistics, const std::stop_token& stop);
/// Of the inference nearest to the typical one.
PageSection timelineSection(const StatisticsPtr& statistics, const std::stop_token& stop);
PageSection graphSection(const StatisticsPtr& statistics, const std::stop_token& stop);

PageSection networksSection(const Statistics& statistics);
PageSection blocksSection(const Statistics& statistics, const std::stop_token& stop);
PageSection layersSection(const Statistics& statistics);

PageSection notesSection(const Trace& trace);
PageSection problemsSection(const std::vector<Problem>& problems);
PageSection methodSection(const PageSource& source);

/// A line on what a list leaves out. Nothing if it has all.
Html leftOutLine(std::size_t shown, std::size_t all, const char* noun);

} // namespace nnscope
