// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/search.h"
#include "model/document/document.h"

#include <QStandardItemModel>
#include <QWidget>

class QCompleter;
class QLabel;
class QLineEdit;

namespace nnscope {

/// Marks the layers that match in every view, and steps through them. A list offers the blocks, kinds, kernels and
/// shapes that match, and the commands of the window's menus.
class SearchBar : public QWidget {
    Q_OBJECT

public:
    explicit SearchBar(Document& document, QWidget* parent = nullptr);

    /// Takes the keyboard, ready for a new search.
    void activate();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void listEntries();
    void addEntry(const QString& text, const QString& remark, std::function<void()> action);
    void addCommands(const QWidget& menu, const Query& query);
    void step(bool forwards);
    void showCount();

    Document& m_document;
    QLineEdit* m_edit;
    QLabel* m_count;
    QCompleter* m_list;
    QStandardItemModel m_entries;
    std::vector<std::function<void()>> m_actions; ///< By entry.
    std::vector<LayerId> m_matches; ///< In rising order.
};

} // namespace nnscope
