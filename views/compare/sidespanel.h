// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/sidestable.h"

#include <QTextBrowser>

namespace nnscope {

/// Both sides of one row of a comparison, beside each other.
class SidesPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit SidesPanel(QWidget* parent = nullptr);

    /// Unset while no row is chosen.
    void showSides(std::optional<BothSides> sides);

protected:
    void changeEvent(QEvent* event) override;

private:
    void layOut();

    std::optional<BothSides> m_sides;
};

} // namespace nnscope
