// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/page/inlinesvg.h"
#include "views/page/sections.h"

namespace nnscope {

/// One HTML file about a run or a ranking, which needs nothing else. It is made in three stages, so that a window stays
/// alive.
class Page {
public:
    /// Works out all but the pictures, and waits for Graphviz, so it is not for the GUI thread. Once stopped, the
    /// page is of no use. Throws Error.
    explicit Page(const PageSource& source, const std::stop_token& stop = {});

    /// Paints one picture, and returns false if none was left. GUI thread only. Throws Error.
    bool paintNext();

    /// Once all is painted, from any thread. It goes to an OutputFile. Throws Error.
    void write(const QString& path) const;

private:
    Html head(const QString& script) const;
    Html body() const;

    QString m_title;
    Html m_header;
    Html m_answer;
    std::vector<PageSection> m_sections;
    SvgInliner m_inliner;
};

} // namespace nnscope
