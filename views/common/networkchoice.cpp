// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/networkchoice.h"

#include <QAbstractItemView>
#include <QStylePainter>

using namespace Qt::StringLiterals;

namespace nnscope {

NetworkChoice::NetworkChoice(Document& document, QWidget* parent)
    : QComboBox(parent)
    , m_document(document)
{
    setAccessibleName(u"Network"_s);
    setToolTip(u"The network that the header, the graph, the table and the charts show"_s);
    setSizeAdjustPolicy(AdjustToContents);
    setMinimumWidth(104);
    setMaximumWidth(260);
    connect(this, &QComboBox::activated, this,
            [this](int network) { m_document.selection().select(Selected::ofNetwork(NetworkId(network))); });
    connect(&document, &Document::changed, this, &NetworkChoice::refresh);
    connect(&document.selection(), &Selection::networkChanged, this, &NetworkChoice::refresh);
    refresh();
}

void NetworkChoice::paintEvent(QPaintEvent*)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width();
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

// Refilling it would close its list under the user's pointer.
void NetworkChoice::refresh()
{
    const IdList<Network>& networks = m_document.trace().networks;
    if (count() > std::ssize(networks))
        clear();
    for (int network = 0; network < std::ssize(networks); ++network) {
        if (network == count())
            addItem(networks[NetworkId(network)].label);
        else
            setItemText(network, networks[NetworkId(network)].label);
    }
    setCurrentIndex(static_cast<int>(m_document.selection().network()));
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
    setVisible(networks.size() > 1);
}

} // namespace nnscope
