// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace nnscope {

/// A message that floats over the graph, with at most one thing to do about it.
class GraphNotice : public QFrame {
    Q_OBJECT

public:
    /// Keeps itself in the middle of `canvas`, which must have no layout.
    explicit GraphNotice(QWidget* canvas);

    void showMessage(const QString& message, const QString& buttonText = {});

signals:
    void clicked();

private:
    QLabel* m_message;
    QPushButton* m_button;
};

} // namespace nnscope
