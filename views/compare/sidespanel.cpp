// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/sidespanel.h"

#include "model/report/html.h"
#include "views/common/theme.h"

#include <QEvent>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// `nameShare` is the percentage of the width for the first column.
Html sidesTableHtml(const Table& table, int nameShare)
{
    if (table.rows.empty())
        return {};
    const auto lineOf = [&](const char* tag, const std::function<QString(int)>& textAt) {
        Html cells;
        for (int column = 0; column < std::ssize(table.columns); ++column) {
            const bool isKey = column == 0 && table.columns.front().title.isEmpty();
            cells += element(tag, textAt(column),
                             {{"class", isKey ? u"muted"_s : QString()},
                              {"align", column == 0 ? u"left"_s : u"right"_s},
                              {"width", u"%1%"_s.arg(column == 0 ? nameShare : (100 - nameShare) / 2)}});
        }
        return element("tr", cells);
    };
    Html lines = lineOf("th", [&](int column) { return table.columns[column].title; });
    for (const TableRow& row : table.rows)
        lines += lineOf("td", [&](int column) { return table.textAt(row, column); });
    return element("table", lines, {{"width", u"100%"_s}, {"cellspacing", u"0"_s}});
}

} // namespace

SidesPanel::SidesPanel(QWidget* parent)
    : QTextBrowser(parent)
{
    setAccessibleName(u"Both sides"_s);
    setFrameShape(QFrame::NoFrame);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setMinimumWidth(260);
    document()->setDocumentMargin(6);
    layOut();
}

void SidesPanel::showSides(std::optional<BothSides> sides)
{
    m_sides = std::move(sides);
    layOut();
}

void SidesPanel::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        layOut();
}

void SidesPanel::layOut()
{
    document()->setDefaultStyleSheet(
        u".muted { color: %1 } td, th { padding: 1px 3px } table { margin-bottom: 8px } p { margin: 2px 3px }"_s.arg(
            Theme::current().mutedText.name()));
    const Html html = !m_sides ? element("p.muted", u"Choose a row to see both of its sides."_s)
                               : sidesTableHtml(m_sides->figures, 28) + sidesTableHtml(m_sides->kernels, 60)
            + elementIfAny("p.muted", m_sides->notes.join(u' '));
    setHtml(html.markup());
}

} // namespace nnscope
