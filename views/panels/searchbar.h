// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace nnscope {

/// Finds layers by name, marks them in every view, and steps through them.
class SearchBar : public QWidget {
    Q_OBJECT

public:
    explicit SearchBar(Document& document, QWidget* parent = nullptr);

    /// Takes the keyboard, ready for a new search.
    void activate();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void step(bool forwards);
    void showCount();

    Document& m_document;
    QLineEdit* m_edit;
    QLabel* m_count;
    QToolButton* m_previous;
    QToolButton* m_next;
    std::vector<LayerId> m_matches; ///< In rising order.
};

} // namespace nnscope
