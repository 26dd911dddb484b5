// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/searchbar.h"

#include "model/text/format.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {

SearchBar::SearchBar(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_edit(new QLineEdit(this))
    , m_count(new QLabel(this))
    , m_previous(new QToolButton(this))
    , m_next(new QToolButton(this))
{
    m_edit->setAccessibleName(u"Search layers"_s);
    m_edit->setPlaceholderText(u"Search layers (Ctrl+F)"_s);
    m_edit->setToolTip(
        u"Marks the layers with this in their name. Enter goes to the next, Shift+Enter to the previous."_s);
    m_edit->setClearButtonEnabled(true);
    m_edit->setMinimumWidth(170);
    m_edit->setMaximumWidth(260);
    m_count->setAccessibleName(u"Matches"_s);
    setFocusProxy(m_edit);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_edit);
    for (QToolButton* button : {m_previous, m_next}) {
        const bool forwards = button == m_next;
        button->setArrowType(forwards ? Qt::DownArrow : Qt::UpArrow);
        button->setAccessibleName(forwards ? u"Next match"_s : u"Previous match"_s);
        button->setToolTip(forwards ? u"Next match (Enter)"_s : u"Previous match (Shift+Enter)"_s);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, forwards] { step(forwards); });
        layout->addWidget(button);
    }
    layout->addWidget(m_count);

    connect(m_edit, &QLineEdit::textChanged, this, &SearchBar::search);
    connect(&document, &Document::replaced, this, [this] { m_matches.clear(); });
    connect(&document, &Document::changed, this, &SearchBar::search);
    connect(&document.selection(), &Selection::changed, this, &SearchBar::showCount);
    showCount();
}

void SearchBar::activate()
{
    m_edit->setFocus(Qt::ShortcutFocusReason);
    m_edit->selectAll();
}

void SearchBar::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        step(!event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Down || key == Qt::Key_Up)
        step(key == Qt::Key_Down);
    else if (key == Qt::Key_Escape)
        m_edit->clear();
    else
        QWidget::keyPressEvent(event);
}

void SearchBar::search()
{
    const QString text = m_edit->text().trimmed();
    const IdList<Layer>& layers = m_document.trace().layers;
    std::vector<LayerId> matches;
    for (LayerId layer{}; !text.isEmpty() && layer < layers.size(); ++layer) {
        if (layers[layer].displayName.contains(text, Qt::CaseInsensitive)
            || layers[layer].label.contains(text, Qt::CaseInsensitive))
            matches.push_back(layer);
    }
    // Findings and groups mark layers too, and a new snapshot alone must not take their marks away.
    if (matches != m_matches) {
        m_matches = std::move(matches);
        m_document.selection().mark(m_matches);
    }
    showCount();
}

void SearchBar::step(bool forwards)
{
    if (m_matches.empty())
        return;
    Selection& selection = m_document.selection();
    const Maybe<LayerId> now = selection.current().layer;
    const auto after = std::upper_bound(m_matches.begin(), m_matches.end(), now);
    const auto notBefore = std::lower_bound(m_matches.begin(), m_matches.end(), now);
    const LayerId layer = forwards ? (after == m_matches.end() ? m_matches.front() : *after)
                                   : (notBefore == m_matches.begin() ? m_matches.back() : *(notBefore - 1));
    selection.mark(m_matches);
    selection.select(Selected::ofLayer(m_document.trace(), layer), this);
}

void SearchBar::showCount()
{
    const auto current = std::find(m_matches.begin(), m_matches.end(), m_document.selection().current().layer);
    if (m_matches.empty())
        m_count->setText(u"No match"_s);
    else if (current == m_matches.end())
        m_count->setText(countOf(std::ssize(m_matches), "match", "matches"));
    else
        m_count->setText(
            u"%1 of %2"_s.arg(formatCount(current - m_matches.begin() + 1), formatCount(std::ssize(m_matches))));
    m_count->setVisible(!m_edit->text().trimmed().isEmpty());
    m_previous->setEnabled(!m_matches.empty());
    m_next->setEnabled(!m_matches.empty());
}

} // namespace nnscope
