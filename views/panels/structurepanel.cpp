// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/structurepanel.h"

#include "views/panels/rowview.h"

#include <QBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

StructurePanel::StructurePanel(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_model(document)
    , m_view(new RowView(document.selection(), this))
{
    m_view->setAccessibleName(u"Structure"_s);
    m_view->setEmptyText(u"No networks, layers or workloads. They appear once the input describes some."_s);
    m_view->setModel(&m_model);
    m_view->setColumnWidth(static_cast<int>(StructureColumn::Name), 460);
    m_view->fitColumn(static_cast<int>(StructureColumn::Backend), u"EthosNAcc"_s);
    m_view->fitColumn(static_cast<int>(StructureColumn::Runs), u"1,000,000"_s);
    m_view->fitColumn(static_cast<int>(StructureColumn::Time), u"88.8 ms"_s);
    m_view->fitColumn(static_cast<int>(StructureColumn::Total), u"88.8 ms"_s);
    m_view->fitColumn(static_cast<int>(StructureColumn::Start), u"888.888 888 888 ms"_s);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_view, &RowView::chosen, this, [this](const QModelIndex& index) {
        m_unfoldedToReveal.clear();
        m_document.selection().select(m_model.selectedAt(index), this);
    });
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this)
            revealSelection();
    });
    connect(&document, &Document::replaced, this, [this] { m_hasUnfoldedNetwork = false; });
    connect(&document, &Document::changed, this, [this] {
        unfoldOnlyNetwork();
        if (m_mustReveal)
            revealSelection();
    });
    unfoldOnlyNetwork();
}

void StructurePanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_mustReveal)
        revealSelection();
}

void StructurePanel::unfoldOnlyNetwork()
{
    if (m_document.trace().networks.size() == 1 && !std::exchange(m_hasUnfoldedNetwork, true))
        m_view->expand(m_model.index(0, 0));
}

void StructurePanel::revealSelection()
{
    m_mustReveal = !isVisible() || !m_model.isCurrent();
    if (m_mustReveal)
        return;
    const QModelIndex index = m_model.indexOf(m_document.selection().current());
    QList<QPersistentModelIndex> ancestors;
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent()) {
        if (!m_view->isExpanded(above) || m_unfoldedToReveal.contains(above))
            ancestors << above;
    }
    // What was unfolded only to show the last selection folds again, or stepping along would unfold everything.
    for (const QPersistentModelIndex& unfolded : std::exchange(m_unfoldedToReveal, ancestors)) {
        if (!ancestors.contains(unfolded))
            m_view->collapse(unfolded);
    }
    m_view->reveal(index);
}

} // namespace nnscope
