// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/factsview.h"

#include "model/text/format.h"
#include "views/common/theme.h"

#include <QResizeEvent>

#include <cmath>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString asHtmlText(const QString& text)
{
    constexpr qsizetype Longest = 1000;
    return printable(cutShort(text, Longest)).toHtmlEscaped();
}

QString paragraphHtml(const QString& text, const QColor& color, int above, const QString& style = {})
{
    if (text.isEmpty())
        return {};
    return u"<p style='margin: %1px 0 2px 0; color: %2; %3'>%4</p>"_s.arg(QString::number(above), color.name(), style,
                                                                          asHtmlText(text));
}

} // namespace

FactsView::FactsView(QWidget* parent)
    : QTextBrowser(parent)
{
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(0);
    connect(this, &QTextBrowser::anchorClicked, this, &FactsView::follow);
    connect(this, &QTextBrowser::highlighted, this, [this] {
        if (hasFocus() && textCursor().hasSelection() && !underMouse())
            emit linkFocused(cursorRect().center());
    });
}

void FactsView::follow(const QUrl& address)
{
    if (!address.hasQuery()) {
        const Selected selected = m_links.at(address.fragment().toUInt());
        return emit linkChosen(selected);
    }
    if (const QString fold = m_sheet.folds.at(address.query().toUInt()).title; !m_openFolds.remove(fold))
        m_openFolds.insert(fold);
    // The keyboard stays on the fold, whose text keeps its place.
    const int start = textCursor().selectionStart();
    const int end = textCursor().selectionEnd();
    layOut();
    QTextCursor cursor(document());
    cursor.setPosition(start);
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    emit foldToggled();
}

void FactsView::setSheet(FactSheet sheet)
{
    const auto isEmpty = [](const FactSection& section) { return section.facts.empty() && section.note.isEmpty(); };
    std::erase_if(sheet.sections, isEmpty);
    for (Fold& fold : sheet.folds)
        std::erase_if(fold.sections, isEmpty);
    std::erase_if(sheet.folds, [](const Fold& fold) { return fold.sections.empty(); });
    setVisible(sheet != FactSheet());
    if (sheet == m_sheet)
        return;
    m_sheet = std::move(sheet);
    layOut();
}

void FactsView::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        layOut();
}

void FactsView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        layOut();
}

void FactsView::layOut()
{
    const Theme& theme = Theme::current();
    m_links.clear();
    QString html = paragraphHtml(m_sheet.title, theme.text, 0, u"font-weight: bold; font-size: large"_s)
        + paragraphHtml(m_sheet.place, theme.mutedText, 0, u"font-size: small"_s)
        + paragraphHtml(m_sheet.lead, theme.text, 5);
    for (const QString& warning : m_sheet.warnings)
        html += paragraphHtml(warning, theme.warning, 4);
    for (const FactSection& section : m_sheet.sections)
        html += htmlOf(section);
    for (int position = 0; const Fold& fold : m_sheet.folds) {
        html +=
            u"<p style='margin: 7px 0 0 0'><a href='?%1' style='color: %2; text-decoration: none'>%3 %4</a></p>"_s.arg(
                QString::number(position++), theme.text.name(), isOpen(fold.title) ? u"▾"_s : u"▸"_s,
                asHtmlText(fold.title));
        for (const FactSection& section : fold.sections)
            html += isOpen(fold.title) ? htmlOf(section) : QString();
    }
    setHtml(html);
    setFixedHeight(static_cast<int>(std::ceil(document()->size().height())) + 2);
}

QString FactsView::htmlOf(const FactSection& section)
{
    constexpr std::size_t MostFacts = 60;
    constexpr int Gap = 8;
    const Theme& theme = Theme::current();
    const std::span facts = std::span(section.facts).first(std::min(section.facts.size(), MostFacts));
    const bool isList = section.form == FactSection::List;

    // The short column takes what it needs, and the other one the rest.
    int shortWidth = section.form != FactSection::Properties ? 0 : fontMetrics().horizontalAdvance(u"Mean ± dev"_s);
    for (const FactLine& fact : facts)
        shortWidth = std::max(shortWidth, fontMetrics().horizontalAdvance(isList ? fact.value : fact.key));
    shortWidth = std::min(shortWidth + Gap, viewport()->width() * 3 / 5);
    const int longWidth = viewport()->width() - shortWidth;

    QString rows;
    for (const FactLine& fact : facts) {
        if (section.form == FactSection::Pairs) {
            rows += pairHtml(fact, shortWidth, rows.isEmpty());
        } else if (isList) {
            rows += u"<tr><td width='%1'>%2</td><td align='right' style='white-space: pre'>%3</td></tr>"_s.arg(
                QString::number(longWidth), nameHtml(fact.key, fact.link, longWidth - 2, fact.fullName),
                asHtmlText(fact.value));
        } else {
            rows += u"<tr><td width='%1' style='color: %2'>%3</td><td>%4</td></tr>"_s.arg(
                QString::number(shortWidth), theme.mutedText.name(), nameHtml(fact.key, {}, shortWidth - Gap / 2),
                fact.link ? nameHtml(fact.value, fact.link, longWidth - 2) : asHtmlText(fact.value));
        }
    }

    QString html = paragraphHtml(section.heading, theme.text, 10, u"font-weight: bold"_s);
    if (!rows.isEmpty())
        html +=
            u"<table width='100%' cellspacing='0' cellpadding='0' style='margin-top: 3px'>"_s + rows + u"</table>"_s;
    if (facts.size() < section.facts.size())
        html += paragraphHtml(u"and %1 more"_s.arg(formatCount(std::ssize(section.facts) - std::ssize(facts))),
                              theme.mutedText, 2);
    return html + paragraphHtml(section.note, theme.mutedText, rows.isEmpty() ? 10 : 4, u"font-size: small"_s);
}

QString FactsView::pairHtml(const FactLine& fact, int keyWidth, bool isFirst)
{
    const int width = (viewport()->width() - keyWidth) / 2;
    const Theme& theme = Theme::current();
    const QString cell = u"<td width='%1' align='right' style='color: %2'>"_s.arg(width).arg(
        (isFirst ? theme.mutedText : theme.text).name());
    return u"<tr><td style='color: %1'>%2</td>"_s.arg(theme.mutedText.name(), asHtmlText(fact.key)) + cell
        + nameHtml(fact.value, {}, width - 6) + u"</td>"_s + cell
        + nameHtml(fact.other, fact.link, width - 6, fact.fullName) + u"</td></tr>"_s;
}

QString FactsView::nameHtml(const QString& name, const std::optional<Selected>& link, int room, const QString& fullName)
{
    const QString whole = printable(name);
    // The layers of a model share long beginnings, so the room goes to the end of their names.
    const QString shown = fontMetrics().elidedText(whole, link ? Qt::ElideLeft : Qt::ElideMiddle, room);
    const QString tip = shown == whole && fullName.isEmpty()
        ? QString()
        : plainToolTip(fullName.isEmpty() ? whole : fullName).toHtmlEscaped();
    if (!link)
        return u"<span title=\"%1\">%2</span>"_s.arg(tip, shown.toHtmlEscaped());
    m_links.push_back(*link);
    return u"<a href='#%1' title=\"%2\" style='color: %3; text-decoration: none'>%4</a>"_s.arg(
        QString::number(m_links.size() - 1), tip, Theme::current().accent.name(), shown.toHtmlEscaped());
}

} // namespace nnscope
