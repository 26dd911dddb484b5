// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/warmupbox.h"

using namespace Qt::StringLiterals;

namespace nnscope {

WarmUpBox::WarmUpBox(Document& document, QWidget* parent)
    : QSpinBox(parent)
{
    static constexpr int Automatic = -1;
    setAccessibleName(u"Warm-up inferences"_s);
    setToolTip(u"How many of each network's first inferences the figures leave out.\n"
               "Auto leaves out 1 where there are at least 2."_s);
    setRange(Automatic, 999'999);
    setSpecialValueText(u"Auto"_s);
    setKeyboardTracking(false);

    const auto showCount = [this, &document] { setValue(document.coverage().warmUp.value_or(Automatic)); };
    showCount();
    connect(&document, &Document::coverageChanged, this, showCount);
    connect(this, &QSpinBox::valueChanged, &document, [&document](int count) {
        document.setCoverage({count == Automatic ? std::nullopt : std::optional(count), document.coverage().range});
    });
}

} // namespace nnscope
