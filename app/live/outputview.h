// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QPlainTextEdit>
#include <QTimer>

namespace nnscope {

/// The last lines that a command or a sweep has printed. However fast they come, it shows them a few times a second.
class OutputView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit OutputView(QWidget* parent = nullptr);

    void add(const QByteArray& output);
    void addLine(const QString& line);
    void forget();

private:
    void showLastLines();

    QByteArray m_tail;
    QTimer m_due;
};

} // namespace nnscope
