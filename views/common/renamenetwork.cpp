// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/renamenetwork.h"

#include <QInputDialog>

using namespace Qt::StringLiterals;

namespace nnscope {

void askToRenameNetwork(Document& document, NetworkId network, QWidget* parent)
{
    const Network& which = document.trace().networks[network];
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Rename a Network"_s);
    dialog->setLabelText(u"&Name of network %1 in this file (empty for its own):"_s.arg(network + 1));
    dialog->setTextValue(which.label);
    dialog->findChild<QLineEdit*>()->setMaxLength(200);
    QObject::connect(dialog, &QInputDialog::textValueSelected, &document,
                     [&document, network, before = which.label](const QString& name) {
                         if (name != before)
                             document.renameNetwork(network, name);
                     });
    QObject::connect(&document, &Document::replaced, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace nnscope
