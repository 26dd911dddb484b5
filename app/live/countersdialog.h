// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QDialog>

class QCheckBox;
class QListWidget;
class QSpinBox;

namespace nnscope {

/// Asks which counters to sample, and how often.
class CountersDialog : public QDialog {
    Q_OBJECT

public:
    /// `offered` are the names that runtimes have announced so far.
    CountersDialog(const CounterChoice& choice, QStringList offered, QWidget* parent = nullptr);

    CounterChoice choice() const;

private:
    QCheckBox* m_all;
    QListWidget* m_list;
    QSpinBox* m_period;
};

} // namespace nnscope
