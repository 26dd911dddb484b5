// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/keysdialog.h"

#include "app/window/installedfiles.h"

#include <QDialogButtonBox>
#include <QTextBrowser>
#include <QTextTable>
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
    page->setTabChangesFocus(true);
    page->document()->setDocumentMargin(14);
    page->setSource(QUrl::fromLocalFile(installedFile(u"keys.md"_s)), QTextDocument::MarkdownResource);
    for (QTextFrame* frame : page->document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(14);
            format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
            table->setFormat(format);
        }
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(page);
    layout->addWidget(buttons);
    resize(680, 620);
}

} // namespace nnscope
