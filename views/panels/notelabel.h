// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QLabel>

namespace nnscope {

/// One line of quiet plain text that gives way when room is short. Its tooltip has all of it.
class NoteLabel : public QLabel {
public:
    explicit NoteLabel(QWidget* parent = nullptr);

    void setNotes(const QStringList& notes, bool areWarnings = false);

    QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_areWarnings = false;
};

} // namespace nnscope
