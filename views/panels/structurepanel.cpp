// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/structurepanel.h"

#include "views/common/selectionmenu.h"
#include "views/panels/rowview.h"

#include <QBoxLayout>
#include <QMenu>
#include <QResizeEvent>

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
    m_view->setIndentation(14);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_view, &RowView::chosen, this, &StructurePanel::choose);
    connect(m_view, &RowView::customContextMenuRequested, this, &StructurePanel::showMenu);
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this)
            revealSelection();
    });
    connect(&document, &Document::replaced, this, [this] { m_hasUnfoldedNetwork = false; });
    connect(&document, &Document::changed, this, [this] {
        unfoldOnlyNetwork();
        const bool hasEstimates = std::ranges::any_of(m_document.trace().networks, &Network::instantsEstimated);
        if (std::exchange(m_hasEstimates, hasEstimates) != hasEstimates)
            fitColumns();
        if (m_mustReveal)
            revealSelection();
    });
    unfoldOnlyNetwork();
}

void StructurePanel::fitColumns()
{
    using enum StructureColumn;
    const QString instant = m_hasEstimates ? u"888.888 888 ms (estimated)"_s : u"88.888 888 888 s"_s;
    const QString duration = u"88.8 ms"_s;
    const std::pair<StructureColumn, QString> samples[]{{Time, duration},
                                                        {Start, instant},
                                                        {End, instant},
                                                        {Duration, duration},
                                                        {Thread, u"Thread 88888"_s},
                                                        {Guid, u"888888"_s},
                                                        {Backend, u"EthosNAcc"_s},
                                                        {Runs, u"888,888"_s},
                                                        {Total, duration}};
    int rest = width();
    for (const auto& [column, sample] : samples) {
        m_view->fitColumn(static_cast<int>(column), sample);
        rest -= m_view->columnWidth(static_cast<int>(column));
    }
    m_view->setColumnWidth(static_cast<int>(Name), std::clamp(rest * 3 / 5, 200, 460));
}

void StructurePanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void StructurePanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_mustReveal)
        revealSelection();
}

// Only layers can be selected together, so among several rows each stands for its layer.
void StructurePanel::choose()
{
    m_unfoldedToReveal.clear();
    const QModelIndexList rows = m_view->chosenRows();
    std::vector<LayerId> layers;
    for (const QModelIndex& row : rows) {
        if (const Maybe<LayerId> layer = m_model.selectedAt(row).layer)
            layers.push_back(*layer);
    }
    if (std::ranges::adjacent_find(layers, std::not_equal_to()) != layers.end())
        m_document.selection().selectLayers(m_document.trace(), std::move(layers), this);
    else
        m_document.selection().select(rows.isEmpty() ? Selected() : m_model.selectedAt(rows.last()), this);
}

void StructurePanel::showMenu(QPoint position)
{
    const Selected& selected = m_document.selection().current();
    if (selected == Selected())
        return;
    const bool hasPlaceInTime = selected.execution || selected.inference;
    QMenu* menu = hasPlaceInTime ? newSelectionMenu(m_document, this, {Request::Show, Request::Pin, Request::Note})
                                 : newSelectionMenu(m_document, this, {Request::Show, Request::Pin});
    menu->popup(m_view->viewport()->mapToGlobal(position));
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
    QModelIndexList others;
    if (const std::vector<LayerId>& layers = m_document.selection().layers(); layers.size() > 1) {
        for (const LayerId layer : layers)
            others << m_model.indexOf(Selected::ofLayer(m_document.trace(), layer));
    }
    m_view->reveal(index, others);
}

} // namespace nnscope
