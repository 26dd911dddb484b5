// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/clockratedialog.h"

#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "model/base/error.h"
#include "model/formats/clockrate.h"
#include "views/common/widgettext.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace nnscope {

void askForClockRate(TabStack& tabs)
{
    auto* dialog = new QDialog(&tabs);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Clock Rate"_s);
    auto* rate = new QLineEdit(givenClockRate() > 0 ? u"%1 MHz"_s.arg(givenClockRate() / 1e6, 0, 'g', 12) : QString());
    rate->setPlaceholderText(u"Such as 400 MHz"_s);
    QLabel* note = newPlainLabel();
    note->setWordWrap(true);
    note->setText(
        u"A Cortex-M counts cycles. Until you quit, every ETDump is read as cycles at this rate. Leave it empty for nanoseconds."_s);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(u"&Clock rate"_s, rate);
    form->addRow(note);
    form->addRow(buttons);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [&tabs, dialog, rate, note] {
        try {
            giveClockRate(rate->text().trimmed().isEmpty() ? 0 : parseClockRate(rate->text()));
        } catch (const Error& error) {
            return note->setText(error.message());
        }
        dialog->accept();
        for (TraceTab* tab : tabs.traceTabs()) {
            const std::optional<double> read = tab->hasTrace() ? tab->document().trace().run.clockRate : std::nullopt;
            if (read && read != givenClockRate())
                tab->open(QStringList(tab->loader().paths()));
        }
    });
    dialog->open();
}

} // namespace nnscope
