// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"

#include "model/base/error.h"
#include "model/files/usersettings.h"
#include "views/common/dialogbuttons.h"
#include "views/common/widgettext.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype RememberedAddresses = 8;

QString addressesKey(Source::Kind kind)
{
    return u"live/addresses%1"_s.arg(int(kind));
}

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
    , m_package(new QLineEdit)
    , m_allUsers(new QCheckBox(u"Also record &other users' applications"_s))
    , m_note(new QLabel)
{
    setWindowTitle(u"Connect"_s);
    auto* form = new QFormLayout;
    addChoice(*form, Source::Local, u"This &machine"_s);
    addChoice(*form, Source::Ssh, u"A device, by &ssh"_s, u"Address for ssh"_s, u"[USER@]HOST[:PORT]"_s);
    addChoice(*form, Source::Adb, u"An Android device, by &adb"_s, u"Serial number for adb"_s, u"[SERIAL]"_s);
    m_package->setPlaceholderText(u"[PACKAGE]"_s);
    m_package->setAccessibleName(u"Package to run the relay as"_s);
    auto* asPackage = new QLabel(u"as the &package"_s);
    asPackage->setBuddy(m_package);
    asPackage->setIndent(fontMetrics().height() * 3 / 2);
    form->addRow(asPackage, m_package);
    addChoice(*form, Source::Tcp, u"A plain &TCP stream"_s, u"TCP address"_s, u"[ADDRESS:]PORT"_s);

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
    const int kind = std::clamp(settings.value("live/kind").toInt(), int(Source::Local), int(Source::Tcp));
    m_kinds.button(kind)->setChecked(true);
    m_allUsers->setChecked(settings.value("live/allUsers").toBool());
    m_package->setText(settings.value("live/package").toString());
    connect(m_package, &QLineEdit::textChanged, this, &ConnectDialog::showChoice);
    connect(&m_kinds, &QButtonGroup::idToggled, this, &ConnectDialog::showChoice);
    showChoice();
    if (QComboBox* address = m_addresses.at(std::size_t(kind)))
        address->setFocus();
}

void ConnectDialog::addChoice(QFormLayout& form, Source::Kind kind, const QString& label, const QString& addressName,
                              const QString& placeholder)
{
    auto* button = new QRadioButton(label);
    m_kinds.addButton(button, kind);
    if (kind == Source::Local) {
        form.addRow(button);
        return;
    }
    auto* address = new QComboBox;
    address->setEditable(true);
    address->setCompleter(nullptr);
    address->setInsertPolicy(QComboBox::NoInsert);
    address->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    address->setMinimumContentsLength(26);
    address->setAccessibleName(addressName);
    address->lineEdit()->setPlaceholderText(placeholder);
    address->addItems(QSettings().value(addressesKey(kind)).toStringList());
    connect(address, &QComboBox::editTextChanged, this, [this, button] {
        button->setChecked(true);
        showChoice();
    });
    m_addresses.at(kind) = address;
    form.addRow(button, address);
}

Source ConnectDialog::source() const
{
    const auto kind = static_cast<Source::Kind>(m_kinds.checkedId());
    const QComboBox* address = m_addresses.at(kind);
    return {kind, address ? address->currentText().trimmed() : QString(), m_allUsers->isChecked(),
            kind == Source::Adb ? m_package->text().trimmed() : QString()};
}

void ConnectDialog::showChoice()
{
    const Source chosen = source();
    QString warning;
    try {
        chosen.check();
        warning = chosen.warning();
        m_connect->setEnabled(true);
    } catch (const Error& error) {
        warning = chosen.address.isEmpty() && chosen.package.isEmpty() ? QString() : error.message();
        m_connect->setEnabled(false);
    }
    showNote(*m_note, warning.isEmpty() ? explanationOf(chosen.kind) : warning, !warning.isEmpty());
    m_package->setEnabled(chosen.kind == Source::Adb);
    m_allUsers->setEnabled(chosen.kind != Source::Tcp);
}

void ConnectDialog::accept()
{
    const Source chosen = source();
    changeSettings([&](QSettings& settings) {
        settings.setValue("live/package", m_package->text().trimmed());
        settings.setValue("live/kind", int(chosen.kind));
        settings.setValue("live/allUsers", chosen.allUsers);
        if (!chosen.address.isEmpty()) {
            QStringList addresses = settings.value(addressesKey(chosen.kind)).toStringList();
            addresses.prepend(chosen.address);
            addresses.removeDuplicates();
            settings.setValue(addressesKey(chosen.kind), addresses.mid(0, RememberedAddresses));
        }
    });
    QDialog::accept();
}

} // namespace nnscope
