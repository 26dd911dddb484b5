// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDialog>

class QLineEdit;

namespace nnscope {

class ManualPage;

/// What Help opens: the manual that is installed with the program, which then needs no viewer of Markdown.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent = nullptr);

    /// Comes to the front with a page such as `index.md` or `window.md#keys`.
    void showPage(const QString& name);

private:
    void findNext();

    ManualPage* m_page;
    QLineEdit* m_wanted;
};

} // namespace nnscope
