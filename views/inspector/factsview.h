// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

#include <QSet>
#include <QTextBrowser>

namespace nnscope {

/// Shows a FactSheet as text that can be selected and copied, and is as tall as the text needs.
class FactsView : public QTextBrowser {
    Q_OBJECT

public:
    explicit FactsView(QWidget* parent = nullptr);

    void setSheet(FactSheet sheet);
    /// A fold stays open from one sheet to the next.
    bool isOpen(const QString& fold) const { return m_openFolds.contains(fold); }

signals:
    void linkChosen(const nnscope::Selected& selected);
    void foldToggled();
    /// The keyboard went to a link at this place.
    void linkFocused(QPoint position);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void layOut();
    void follow(const QUrl& address);
    QString htmlOf(const FactSection& section);
    QString pairHtml(const FactLine& fact, int keyWidth, bool isFirst);
    QString nameHtml(const QString& name, const std::optional<Selected>& link, int room, const QString& fullName = {});

    FactSheet m_sheet;
    QSet<QString> m_openFolds;
    std::vector<Selected> m_links; ///< A link's address is its place in here, so that no text of the input is one.
};

} // namespace nnscope
