// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QScrollArea>

class QHBoxLayout;

namespace nnscope {

/// What the window shows while nothing is open: ways in, and how to make Arm NN write something to open.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    /// Adds a button for the action to the row at the top.
    void offer(QAction* action);

signals:
    void openRequested(const QStringList& paths);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeEntry(const QString& title, const QString& description, const QStringList& paths);

    QHBoxLayout* m_actions;
    QWidget* m_lastSample = nullptr;
    QWidget* m_recent;
};

} // namespace nnscope
