// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/sshprompt.h"

#include "views/common/startwidgets.h"

#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>

#include <cstdio>

using namespace Qt::StringLiterals;

namespace nnscope {

bool isSshPrompt()
{
    return qEnvironmentVariableIsSet("NNSCOPE_SSH_PROMPT");
}

int runSshPrompt(int& argc, char** argv)
{
    // Part of the question comes from the device, so Qt must take it neither for options nor for markup.
    const QString question = QString::fromLocal8Bit(argc > 1 ? argv[1] : "").trimmed();
    argc = 1;
    const auto application = startWidgets(argc, argv);
    const QString title = u"nnscope: ssh"_s;
    const QByteArray kind = qgetenv("SSH_ASKPASS_PROMPT");

    if (!kind.isEmpty() || question.contains(u"(yes/no")) {
        QMessageBox box(QMessageBox::Question, title, question,
                        kind == "none" ? QMessageBox::Close : QMessageBox::Yes | QMessageBox::No);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(QMessageBox::No);
        std::puts(box.exec() == QMessageBox::Yes ? "yes" : "no");
        return 0;
    }

    QInputDialog dialog;
    dialog.setWindowTitle(title);
    dialog.setTextEchoMode(QLineEdit::Password);
    dialog.setLabelText(question);
    dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    if (dialog.exec() != QDialog::Accepted)
        return 1;
    std::puts(dialog.textValue().toLocal8Bit().constData());
    return 0;
}

} // namespace nnscope
