// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTextBrowser>

namespace nnscope {

/// Shows the manual's Markdown files. It adds what Qt's own rendering lacks: links to headings, pictures that fit the
/// width, and the theme's colours.
class ManualPage : public QTextBrowser {
    Q_OBJECT

public:
    explicit ManualPage(QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void dress();
    void fitPictures();
};

} // namespace nnscope
