// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace nnscope {

class OutputView;

/// What the window shows until an application connects: each step's state, a failure, and what the application needs.
class WaitingPage : public QScrollArea {
    Q_OBJECT

public:
    explicit WaitingPage(QWidget* parent = nullptr);

    void showStatus(const Source& source, const LinkStatus& status);
    void addNotice(const QString& notice);

    /// Forgets the connection before. With a command, the page shows its output and its end.
    void begin(const QString& command);
    void addOutput(const QByteArray& output);
    void showEnd(const QString& failure);

signals:
    void retryRequested();
    void otherSourceRequested();
    void stopRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    QString stepsText() const;
    QString commandText() const;

    Source m_source;
    LinkStatus m_status;
    QStringList m_notices;
    QString m_command;
    std::optional<QString> m_failure; ///< Set once the command has ended, and empty if all went well.
    OutputView* m_output;
    QLabel* m_text;
    QLabel* m_needs;
    QPushButton* m_retry;
    QPushButton* m_stop;
};

} // namespace nnscope
