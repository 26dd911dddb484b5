// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/searchbar.h"

#include "model/text/format.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>

#include <array>
#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {

SearchBar::SearchBar(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_edit(new QLineEdit(this))
    , m_count(new QLabel(this))
    , m_list(new QCompleter(this))
{
    m_edit->setAccessibleName(u"Search"_s);
    m_edit->setPlaceholderText(u"Search layers, kernels, shapes, commands"_s);
    m_edit->setToolTip(u"Marks the layers that match (Ctrl+F). Enter goes to the next, Shift+Enter to the previous."_s);
    m_edit->setClearButtonEnabled(true);
    m_edit->setFixedWidth(m_edit->fontMetrics().horizontalAdvance(m_edit->placeholderText()) + 16);
    m_count->setAccessibleName(u"Matches"_s);
    setFocusProxy(m_edit);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_count);
    layout->addWidget(m_edit);

    m_list->setModel(&m_entries);
    m_list->setWidget(m_edit);
    m_list->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_list->setMaxVisibleItems(16);
    m_list->popup()->setAccessibleName(u"Search results"_s);
    m_list->popup()->setTextElideMode(Qt::ElideMiddle);
    connect(m_list, qOverload<const QModelIndex&>(&QCompleter::activated), this, [this](const QModelIndex& index) {
        const std::function<void()> action = m_actions.at(index.row());
        action();
    });
    m_list->popup()->installEventFilter(this);
    connect(m_edit, &QLineEdit::textChanged, this, [this] {
        search();
        if (m_edit->isModified())
            listEntries();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_matches.clear();
        m_list->popup()->hide();
    });
    connect(&document, &Document::changed, this, &SearchBar::search);
    connect(&document.selection(), &Selection::changed, this, &SearchBar::showCount);
    showCount();
}

void SearchBar::activate()
{
    m_edit->setFocus(Qt::ShortcutFocusReason);
    m_edit->selectAll();
}

// The open list takes the keys, and would only close on an Enter that chooses none of its entries.
bool SearchBar::eventFilter(QObject*, QEvent* event)
{
    auto* press = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!press || (press->key() != Qt::Key_Return && press->key() != Qt::Key_Enter)
        || m_list->popup()->currentIndex().isValid())
        return false;
    keyPressEvent(press);
    return true;
}

void SearchBar::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    m_list->popup()->hide();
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
    const Query query(m_edit->text());
    const Statistics& statistics = *m_document.statistics();
    std::vector<LayerId> matches;
    for (LayerId layer{}; !query.isEmpty() && layer < statistics.layers.size(); ++layer) {
        // The first letter matches most labels, which spares putting the rest together.
        if (query.matches(statistics.trace->layers[layer].label) || query.matches(searchTextOf(statistics, layer)))
            matches.push_back(layer);
    }
    // Findings and groups mark layers too, and a new snapshot alone must not take their marks away.
    if (matches != m_matches) {
        m_matches = std::move(matches);
        m_document.selection().mark(m_matches);
    }
    showCount();
}

void SearchBar::listEntries()
{
    constexpr std::size_t MostOfOneSort = 4;
    constexpr std::array SortNames{"block", "kind", "kernel", "shape", "backend"};
    m_entries.clear();
    m_actions.clear();
    const Query query(m_edit->text());
    const Statistics& statistics = *m_document.statistics();
    const auto selecting = [this](const std::vector<LayerId>& layers) {
        return [this, layers] { m_document.selection().selectLayers(m_document.trace(), layers, this); };
    };

    std::vector<LayerId> named;
    std::map<std::pair<NetworkId, Trait>, std::vector<LayerId>> traits;
    for (const LayerId id : m_matches) {
        const Layer& layer = statistics.trace->layers[id];
        if (query.matches(layer.label + u'\n' + layer.displayName))
            named.push_back(id);
        for (const Trait& trait : traitsOf(statistics, id)) {
            if (query.matches(trait.text))
                traits[{layer.network, trait}].push_back(id);
        }
    }
    named = statistics.costliestFirst(std::move(named));
    for (const LayerId layer : std::span(named).first(std::min(named.size(), MostOfOneSort)))
        addEntry(statistics.trace->layers[layer].label, u"layer"_s, selecting({layer}));
    std::array<std::size_t, SortNames.size()> listed{};
    for (const auto& [key, layers] : traits) {
        const auto& [network, trait] = key;
        const QString where =
            statistics.networks.size() > 1 ? u" of "_s + statistics.trace->networks[network].label : QString();
        if (++listed[trait.sort] <= MostOfOneSort)
            addEntry(trait.text, QString::fromLatin1(SortNames[trait.sort]) + where, selecting(layers));
    }
    if (const auto* menus = window()->findChild<QMenuBar*>(); menus && !query.isEmpty())
        addCommands(*menus, query);

    if (m_actions.empty())
        return m_list->popup()->hide();
    const int width = std::max(m_edit->width(), 420);
    m_list->complete({m_edit->width() - width, 0, width, m_edit->height()});
    m_list->popup()->setCurrentIndex({});
}

void SearchBar::addEntry(const QString& text, const QString& remark, std::function<void()> action)
{
    m_entries.appendRow(new QStandardItem(u"%1  ·  %2"_s.arg(cutShort(text, 200), remark)));
    m_actions.push_back(std::move(action));
}

void SearchBar::addCommands(const QWidget& menu, const Query& query)
{
    for (QAction* action : menu.actions()) {
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator())
            continue;
        const auto* parent = qobject_cast<const QMenu*>(&menu);
        const QString name = QString((parent ? parent->title() + u" › "_s : QString()) + action->text()).remove(u'&');
        if (action->menu()) {
            addCommands(*action->menu(), query);
        } else if (query.matches(name)) {
            const QString key = action->shortcut().toString(QKeySequence::NativeText);
            addEntry(name, key.isEmpty() ? u"command"_s : u"command, "_s + key, [this, command = QPointer(action)] {
                m_edit->clear();
                if (command)
                    command->trigger();
            });
        }
    }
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
        m_count->setText(u"No layer"_s);
    else if (current == m_matches.end())
        m_count->setText(countOf(std::ssize(m_matches), "match", "matches"));
    else
        m_count->setText(
            u"%1 of %2"_s.arg(formatCount(current - m_matches.begin() + 1), formatCount(std::ssize(m_matches))));
    m_count->setVisible(!m_edit->text().trimmed().isEmpty());
}

} // namespace nnscope
