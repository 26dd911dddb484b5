// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/selectionmenu.h"

#include "views/common/icons.h"
#include "views/common/renamenetwork.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString selectedNames(const Document& document)
{
    const Trace& trace = document.trace();
    const Selected& current = document.selection().current();
    QStringList names;
    for (const LayerId layer : document.selection().layers())
        names << trace.layers[layer].displayName;
    if (!names.isEmpty() || !current.network)
        return names.join(u'\n');
    const QString& network = trace.networks[*current.network].label;
    return !current.inference
        ? network
        : u"Inference %1 of %2"_s.arg(QString::number(trace.inferences[*current.inference].number + 1), network);
}

} // namespace

QMenu* newSelectionMenu(Document& document, QWidget* origin, std::initializer_list<Request> requests)
{
    auto* menu = new QMenu(origin);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its entries hold indexes and instants of this run.
    QObject::connect(&document, &Document::replaced, menu, &QMenu::close);
    Selection& selection = document.selection();
    const auto add = [&](Request request, const char* picture, const QString& text) {
        if (std::ranges::count(requests, request) > 0)
            menu->addAction(icon(picture), text, origin,
                            [&selection, request, origin] { emit selection.requested(request, origin); });
    };
    add(Request::Zoom, "zoom-in", u"&Zoom To"_s);
    add(Request::Show, "box-arrow-up-right", u"&Show in the Other Views"_s);
    if (const QString names = selectedNames(document); !names.isEmpty())
        menu->addAction(icon("clipboard"), u"&Copy Name"_s, origin,
                        [names] { QGuiApplication::clipboard()->setText(names); });
    if (!selection.layers().empty())
        add(Request::Pin, "pin-angle", u"&Pin or Unpin on the Timeline"_s);
    add(Request::Note, "sticky", u"Add a &Note…"_s);
    if (const Maybe<NetworkId> network = selection.current().network;
        network && selection.current() == Selected::ofNetwork(network))
        menu->addAction(icon("pencil"), u"&Rename Network…"_s, origin,
                        [&document, network, origin] { askToRenameNetwork(document, *network, origin); });
    add(Request::Export, "image", u"&Export Chart…"_s);
    return menu;
}

} // namespace nnscope
