// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/source.h"

#include <QButtonGroup>
#include <QDialog>

#include <array>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace nnscope {

/// Asks where the application runs. It remembers the last choice, and the last few addresses of each kind.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(QWidget* parent = nullptr);

    Source source() const;
    void accept() override;

private:
    void addChoice(QFormLayout& form, Source::Kind kind, const QString& label, const QString& addressName = {},
                   const QString& placeholder = {});
    void showChoice();

    QButtonGroup m_kinds;
    std::array<QComboBox*, 4> m_addresses{}; ///< By Source::Kind. This machine has none.
    QLineEdit* m_package;
    QCheckBox* m_allUsers;
    QLabel* m_note;
    QPushButton* m_connect = nullptr;
};

} // namespace nnscope
