// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/keysdialog.h"

#include "app/window/samples.h"

#include <QDialogButtonBox>
#include <QTextBrowser>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

// It shows the manual's own page, so the two cannot differ.
KeysDialog::KeysDialog(QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(u"Keys"_s);
    auto* page = new QTextBrowser;
    page->setAccessibleName(u"List of keys"_s);
    page->document()->setDocumentMargin(14);
    page->setSource(QUrl::fromLocalFile(installedFile(u"keys.md"_s)), QTextDocument::MarkdownResource);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(page);
    layout->addWidget(buttons);
    resize(680, 620);
}

} // namespace nnscope
