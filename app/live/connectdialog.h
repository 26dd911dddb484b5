// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/source.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace nnscope {

class SourceForm;

/// Asks where the application runs, and how to start it. It remembers both.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectDialog(QWidget* parent = nullptr);

    Source source() const;

    /// A line for a shell. Empty if the user starts the application.
    QString command() const;

    void accept() override;

private:
    void showChoice();

    SourceForm* m_source = nullptr;
    QLineEdit* m_command;
    QCheckBox* m_allUsers;
    QLabel* m_note;
    QPushButton* m_connect = nullptr;
};

} // namespace nnscope
