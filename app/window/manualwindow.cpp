// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/manualwindow.h"

#include "app/window/manualpage.h"
#include "model/files/installation.h"
#include "views/common/icons.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QScreen>
#include <QShortcut>
#include <QToolBar>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent, Qt::Window)
    , m_page(new ManualPage)
    , m_wanted(new QLineEdit)
{
    setWindowTitle(u"Manual — nnscope"_s);
    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QAction* back =
        tools->addAction(icon("chevron-left"), u"Back"_s, QKeySequence::Back, m_page, &ManualPage::backward);
    QAction* forward =
        tools->addAction(icon("chevron-right"), u"Forward"_s, QKeySequence::Forward, m_page, &ManualPage::forward);
    back->setEnabled(false);
    forward->setEnabled(false);
    connect(m_page, &ManualPage::backwardAvailable, back, &QAction::setEnabled);
    connect(m_page, &ManualPage::forwardAvailable, forward, &QAction::setEnabled);
    tools->addAction(icon("book"), u"Contents"_s, Qt::Key_F1, this, [this] { showPage(u"index.md"_s); });

    m_wanted->setPlaceholderText(u"Find on this page (Ctrl+F)"_s);
    m_wanted->setAccessibleName(u"Find on this page"_s);
    m_wanted->setFixedWidth(240);
    connect(m_wanted, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    new QShortcut(QKeySequence::Find, this, this, [this] {
        m_wanted->setFocus();
        m_wanted->selectAll();
    });

    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 4, 8, 4);
    top->addWidget(tools, 1);
    top->addWidget(m_wanted);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_page);
    resize(QSize(1000, 860).boundedTo(screen()->availableSize() * 0.85));
}

void ManualWindow::showPage(const QString& name)
{
    show();
    raise();
    activateWindow();
    m_page->setFocus();
    const QUrl page = QUrl::fromLocalFile(installedFile(u"manual/index.md"_s)).resolved(QUrl(name));
    if (QFileInfo::exists(page.toLocalFile()))
        m_page->setSource(page);
    else
        m_page->setPlainText(u"The manual is not installed: there is no %1."_s.arg(page.toLocalFile()));
}

void ManualWindow::findNext()
{
    QTextCursor found = m_page->document()->find(m_wanted->text(), m_page->textCursor());
    if (found.isNull())
        found = m_page->document()->find(m_wanted->text());
    if (!found.isNull())
        m_page->setTextCursor(found);
}

} // namespace nnscope
