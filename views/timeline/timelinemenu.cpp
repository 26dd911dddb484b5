// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinemenu.h"

#include "views/common/icons.h"
#include "views/common/selectionmenu.h"
#include "views/common/widgettext.h"
#include "views/timeline/noteeditor.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spantext.h"
#include "views/timeline/timelinecommands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void addCopyEntry(QMenu& menu, const QString& title, const QString& text)
{
    menu.addAction(icon("clipboard"), title, &menu, [text] { QGuiApplication::clipboard()->setText(text); });
}

void addNoteEntries(QMenu& menu, Document& document, QWidget* view, const Note& note)
{
    menu.addAction(icon("pencil"), u"Edit &Note…"_s, view,
                   [&document, view, note] { askToEditNote(document, view, note); });
    menu.addAction(icon("trash"), u"&Delete Note"_s, view,
                   [&document, view, note] { deleteNote(document, view, note); });
    addCopyEntry(menu, u"&Copy Note"_s, note.text);
}

void addNewNoteEntry(QMenu& menu, const TimelineNavigator& navigator, QWidget* view, SpanRef span, Nanos time)
{
    const TimelineScene& scene = navigator.scene();
    const auto add = [&](const QString& title, TimeRange range) {
        menu.addAction(icon("sticky"), title, view,
                       [&document = navigator.document(), view, range] { askForNewNote(document, view, range); });
    };
    if (scene.measured && scene.measured->contains(time))
        add(u"Add a Note on the &Measured Range…"_s, *scene.measured);
    if (span)
        add(u"Add a &Note on This Span…"_s, timeOf(scene.trace(), span));
    add(span ? u"Add a Note at This Momen&t…"_s : u"Add a &Note at This Moment…"_s, {time, time});
}

void addRowEntries(QMenu& menu, TimelineNavigator& navigator)
{
    const std::vector<RowKey> rows = chosenRows(navigator.scene());
    if (rows.empty())
        return;
    // The menu of the selection has this entry for layers.
    if (rows.front().canBePinned() && rows.front().kind != RowKind::Layer) {
        menu.addAction(icon("pin-angle"),
                       navigator.rowChoices().isPinned(rows.front()) ? u"Unpin This &Row"_s : u"Pin This &Row"_s,
                       &navigator, [&navigator, rows] { togglePins(navigator, rows); });
    }
    if (rows.front().canBeHidden()) {
        const QString title = rows.size() > 1 ? u"&Hide These Rows"_s
            : rows.front().isHeading()        ? u"&Hide This Group"_s
                                              : u"&Hide This Row"_s;
        menu.addAction(icon("eye-slash"), title, &navigator, [&navigator, rows] { hideRows(navigator, rows); });
    }
}

} // namespace

QMenu* newTimelineMenu(TimelineNavigator& navigator, QWidget* view, bool isOnRows, Nanos time)
{
    Document& document = navigator.document();
    const TimelineScene& scene = navigator.scene();
    const SpanRef span = isOnRows ? scene.selectedSpan : SpanRef();
    QMenu* menu = isOnRows && scene.selected != Selected()
        ? newSelectionMenu(document, view, {Request::Zoom, Request::Show, Request::Pin, Request::Export})
        : span || scene.measured ? newSelectionMenu(document, view, {Request::Zoom, Request::Export})
                                 : newSelectionMenu(document, view, {Request::Export});
    QAction* const exportEntry = menu->actions().last();
    menu->removeAction(exportEntry);

    const Note* note = span ? selectedNote(scene) : nullptr;
    if (span && !note)
        addCopyEntry(*menu, u"Copy &Details"_s, describeSpan(*scene.statistics, span));
    menu->addSeparator();
    if (note)
        addNoteEntries(*menu, document, view, *note);
    else
        addNewNoteEntry(*menu, navigator, view, span, time);

    menu->addSeparator();
    if (isOnRows)
        addRowEntries(*menu, navigator);
    if (!navigator.rowChoices().hidden.empty())
        listHiddenRows(*menu->addMenu(icon("eye"), u"Hidden R&ows"_s), navigator);
    menu->addSeparator();
    menu->addAction(exportEntry);
    return menu;
}

void listHiddenRows(QMenu& menu, TimelineNavigator& navigator)
{
    constexpr qsizetype MostListed = 30;
    menu.addAction(icon("eye"), u"Show &All"_s, &navigator, [&navigator] { showHiddenRows(navigator); });
    menu.addSeparator();
    for (const RowKey& key : navigator.rowChoices().hidden) {
        if (menu.actions().size() > MostListed)
            break;
        Row row{key};
        row.isApart = true;
        const QString name = menu.fontMetrics().elidedText(rowName(navigator.scene().rows, row), Qt::ElideMiddle, 400);
        menu.addAction(asButtonText(name), &navigator, [&navigator, key] {
            RowChoices choices = navigator.rowChoices();
            choices.hidden.erase(key);
            navigator.setRowChoices(std::move(choices));
            navigator.revealRow(key);
        });
    }
}

} // namespace nnscope
