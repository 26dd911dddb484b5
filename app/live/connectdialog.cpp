// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"

#include "app/live/sourceform.h"
#include "model/files/usersettings.h"
#include "views/common/dialogbuttons.h"
#include "views/common/widgettext.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString explanationOf(Source::Kind kind)
{
    switch (kind) {
    case Source::Ssh:
        return u"nnscope copies a small relay to the device and starts it, through your own ssh and its settings."_s;
    case Source::Adb:
        return u"nnscope copies a small relay to the device and starts it, through your own adb. Android lets an "
               u"application connect only to a relay that runs as its own, debuggable package. This has not been tried "
               u"on a device."_s;
    case Source::Tcp:
        return u"For a device that has only socat. Without the relay, a slow link loses data, and a closed one can "
               u"abort the application."_s;
    case Source::Local:
        break;
    }
    return u"Records the Arm NN applications that start on this machine from now on."_s;
}

} // namespace

ConnectDialog::ConnectDialog(QWidget* parent)
    : QDialog(parent)
    , m_command(new QLineEdit)
    , m_allUsers(new QCheckBox(u"Also record &other users' applications"_s))
    , m_note(new QLabel)
{
    setWindowTitle(u"Connect"_s);
    auto* form = new QFormLayout;
    m_source = new SourceForm(*form, SourceForm::ToRecord);
    m_command->setAccessibleName(u"Command to start"_s);
    m_command->setPlaceholderText(u"Optional, such as ./app --frames 100"_s);
    m_command->setMinimumWidth(fontMetrics().averageCharWidth() * 40);
    form->addRow(u"Sta&rt it there with"_s, m_command);

    m_note->setObjectName(u"note"_s);
    m_note->setTextFormat(Qt::PlainText);
    m_note->setWordWrap(true);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setMinimumHeight(4 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_connect = buttons->addButton(u"&Connect"_s, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(new QLabel(u"Where does the application run?"_s));
    layout->addLayout(form);
    layout->addWidget(m_allUsers);
    layout->addWidget(m_note, 1);
    layout->addWidget(buttons);
    m_connect->setDefault(true);
    orderTabsAsShown(*buttons);

    const QSettings settings;
    m_allUsers->setChecked(settings.value("live/allUsers").toBool());
    m_command->setText(settings.value("live/command").toString());
    connect(m_command, &QLineEdit::textChanged, this, &ConnectDialog::showChoice);
    connect(m_source, &SourceForm::changed, this, &ConnectDialog::showChoice);
    showChoice();
    m_source->focus();
}

Source ConnectDialog::source() const
{
    Source chosen = m_source->source();
    chosen.allUsers = m_allUsers->isChecked();
    return chosen;
}

QString ConnectDialog::command() const
{
    return source().kind == Source::Tcp ? QString() : m_command->text().trimmed();
}

void ConnectDialog::showChoice()
{
    const Source chosen = source();
    const std::optional<QString> fault = m_source->fault();
    const QString warning = fault ? *fault : chosen.warning();
    const QString explanation = command().isEmpty()
        ? explanationOf(chosen.kind)
        : u"nnscope gives the command to a shell there, records it and shows its output. Stop ends it."_s;
    showNote(*m_note, warning.isEmpty() ? explanation : warning, !warning.isEmpty());
    m_connect->setEnabled(!fault);
    m_command->setEnabled(chosen.kind != Source::Tcp);
    m_allUsers->setEnabled(chosen.kind != Source::Tcp);
}

void ConnectDialog::accept()
{
    m_source->remember();
    storeSetting("live/allUsers", m_allUsers->isChecked());
    storeSetting("live/command", m_command->text().trimmed());
    QDialog::accept();
}

} // namespace nnscope
