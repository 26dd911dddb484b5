// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/countersdialog.h"

#include "model/text/format.h"
#include "views/common/widgettext.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace nnscope {

CountersDialog::CountersDialog(const CounterChoice& choice, QStringList offered, QWidget* parent)
    : QDialog(parent)
    , m_all(new QCheckBox(u"&All counters that an application offers"_s))
    , m_list(new QListWidget)
    , m_period(new QSpinBox)
{
    setWindowTitle(u"Counters"_s);
    offered += choice.chosen;
    offered.removeDuplicates();
    for (const QString& name : std::as_const(offered)) {
        auto* item = new QListWidgetItem(printable(name), m_list);
        item->setData(Qt::UserRole, name);
        item->setCheckState(choice.all || choice.chosen.contains(name) ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setAccessibleName(u"Counters to sample"_s);
    m_list->setTextElideMode(Qt::ElideMiddle);
    connect(m_all, &QCheckBox::toggled, m_list, &QWidget::setDisabled);
    m_all->setChecked(choice.all);
    m_period->setRange(CounterChoice::MinPeriodMs, CounterChoice::MaxPeriodMs);
    m_period->setSingleStep(10);
    m_period->setSuffix(u" ms"_s);
    m_period->setValue(choice.periodMs);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* warning = new QLabel;
    warning->setWordWrap(true);
    showNote(*warning, CounterChoice{.all = true}.warning(), true);

    auto* form = new QFormLayout(this);
    form->addRow(warning);
    form->addRow(m_all);
    form->addRow(m_list);
    if (offered.isEmpty())
        form->addRow(new QLabel(u"The list fills once an application has connected."_s));
    form->addRow(u"Sample &every"_s, m_period);
    form->addRow(buttons);
}

CounterChoice CountersDialog::choice() const
{
    CounterChoice choice{m_all->isChecked(), {}, m_period->value()};
    for (int row = 0; row < m_list->count() && !choice.all; ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            choice.chosen << m_list->item(row)->data(Qt::UserRole).toString();
    }
    return choice;
}

} // namespace nnscope
