// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/sourceform.h"

#include "model/base/error.h"
#include "model/files/usersettings.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRadioButton>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype RememberedAddresses = 8;

QString addressesKey(Source::Kind kind)
{
    return u"live/addresses%1"_s.arg(int(kind));
}

} // namespace

SourceForm::SourceForm(QFormLayout& form, Use use)
    : QObject(&form)
{
    const QSettings settings;
    addChoice(form, Source::Local, u"This &machine"_s);
    addChoice(form, Source::Ssh, u"A device, by &ssh"_s, u"Address for ssh"_s, u"[USER@]HOST[:PORT]"_s);
    addChoice(form, Source::Adb, u"An Android device, by &adb"_s, u"Serial number for adb"_s, u"[SERIAL]"_s);
    if (use == ToRecord) {
        m_package = new QLineEdit(settings.value("live/package").toString());
        m_package->setPlaceholderText(u"[PACKAGE]"_s);
        m_package->setAccessibleName(u"Package to run the relay as"_s);
        m_package->setEnabled(false);
        auto* asPackage = new QLabel(u"as the &package"_s);
        asPackage->setBuddy(m_package);
        asPackage->setIndent(asPackage->fontMetrics().height() * 3 / 2);
        form.addRow(asPackage, m_package);
        addChoice(form, Source::Tcp, u"A plain &TCP stream"_s, u"TCP address"_s, u"[ADDRESS:]PORT"_s);
        connect(m_package, &QLineEdit::textChanged, this, &SourceForm::changed);
        connect(m_kinds.button(Source::Adb), &QRadioButton::toggled, m_package, &QWidget::setEnabled);
    }
    QAbstractButton* last = m_kinds.button(settings.value("live/kind").toInt());
    (last ? last : m_kinds.button(Source::Local))->setChecked(true);
    connect(&m_kinds, &QButtonGroup::idToggled, this, &SourceForm::changed);
}

void SourceForm::addChoice(QFormLayout& form, Source::Kind kind, const QString& label, const QString& addressName,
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
        emit changed();
    });
    m_addresses.at(kind) = address;
    form.addRow(button, address);
}

Source SourceForm::source() const
{
    const auto kind = static_cast<Source::Kind>(m_kinds.checkedId());
    const QComboBox* address = m_addresses.at(kind);
    return {.kind = kind,
            .address = address ? address->currentText().trimmed() : QString(),
            .package = m_package && kind == Source::Adb ? m_package->text().trimmed() : QString()};
}

std::optional<QString> SourceForm::fault() const
{
    const Source chosen = source();
    try {
        chosen.check();
        return std::nullopt;
    } catch (const Error& error) {
        return chosen.address.isEmpty() && chosen.package.isEmpty() ? QString() : error.message();
    }
}

void SourceForm::focus()
{
    QWidget* address = m_addresses.at(source().kind);
    (address ? address : m_kinds.checkedButton())->setFocus();
}

void SourceForm::remember() const
{
    const Source chosen = source();
    changeSettings([&](QSettings& settings) {
        if (m_package)
            settings.setValue("live/package", m_package->text().trimmed());
        settings.setValue("live/kind", int(chosen.kind));
        if (!chosen.address.isEmpty()) {
            QStringList addresses = settings.value(addressesKey(chosen.kind)).toStringList();
            addresses.prepend(chosen.address);
            addresses.removeDuplicates();
            settings.setValue(addressesKey(chosen.kind), addresses.mid(0, RememberedAddresses));
        }
    });
}

} // namespace nnscope
