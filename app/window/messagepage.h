// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace nnscope {

/// What a tab shows while it has no trace: that it is loading, or why its input cannot be used.
class MessagePage : public QWidget {
    Q_OBJECT

public:
    explicit MessagePage(QWidget* parent = nullptr);

    void showFailure(const QString& heading, const QString& reason);

signals:
    void otherFileRequested();

private:
    QLabel* m_heading;
    QLabel* m_reason;
    QPushButton* m_otherFile;
};

} // namespace nnscope
