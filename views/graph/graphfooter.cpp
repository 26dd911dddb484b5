// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphfooter.h"

#include "model/text/format.h"
#include "views/graph/graphscene.h"

#include <QLabel>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphFooter::GraphFooter(QWidget* parent)
    : QWidget(parent)
    , m_legend(new QLabel(this))
    , m_note(new QLabel(this))
{
    m_legend->setObjectName(u"graphLegend"_s);
    m_legend->setTextFormat(Qt::RichText);
    m_note->setObjectName(u"graphNote"_s);
    m_note->setTextFormat(Qt::PlainText);
    m_note->setForegroundRole(QPalette::PlaceholderText);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 3, 6, 3);
    layout->setSpacing(1);
    for (QLabel* label : {m_legend, m_note}) {
        label->setFont(graphmetrics::detailFont());
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        layout->addWidget(label);
    }
}

void GraphFooter::setContent(const std::vector<LegendEntry>& legend, const QString& note)
{
    constexpr qsizetype MostEntries = 12;
    QStringList entries;
    for (const LegendEntry& entry : legend) {
        if (entries.size() == MostEntries) {
            entries.append(u"…"_s);
            break;
        }
        const QString label = m_legend->fontMetrics().elidedText(printable(entry.label), Qt::ElideMiddle, 180);
        entries.append(
            u"<nobr><span style=\"background-color:%1\">&nbsp;&nbsp;&nbsp;&nbsp;</span>&nbsp;%2</nobr>"_s.arg(
                entry.color.name(), label.toHtmlEscaped()));
    }
    m_legend->setText(entries.join(u"&nbsp;&nbsp; "));
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
}

} // namespace nnscope
